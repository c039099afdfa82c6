"""The moves and features written again, slowly and with (row, column) pairs, to check the kernels against."""

import numpy as np

DIRECTIONS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
KNIGHTS = [(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)]


def around(grid, at, radius):
    row, column = at
    return grid[max(0, row - radius) : row + radius + 1, max(0, column - radius) : column + radius + 1]


def on_board(at):
    return 0 <= at[0] < 30 and 0 <= at[1] < 30


def line(at, direction, length):
    down, right = DIRECTIONS[direction]
    return [(at[0] + down * far, at[1] + right * far) for far in range(1, length + 1)]


def path_of(move, at, gold):
    """The cells that a move digs, or None if it is illegal."""
    if move < 32:
        path = line(at, move % 8, 2 ** (move // 8))
    elif move < 40:
        down, right = KNIGHTS[move - 32]
        long_leg = (down // 2, 0) if abs(down) == 2 else (0, right // 2)
        path = [*line(at, DIRECTIONS.index(long_leg), 2), (at[0] + down, at[1] + right)]
    else:
        sums = {to: around(gold, to, 1).sum() for to in line(at, move - 40, 29) if on_board(to)}
        path = [to for to in sums if sums[to] >= max(sums.values()) - 1e-9][-1:]
    return path if path and on_board(path[-1]) else None


def features_of(move, path, belief):
    gold, stone, unseen, dug = (
        np.reshape(grid, (30, 30)) for grid in (belief.gold, belief.stone, belief.unseen, belief.times_dug)
    )
    at, landing = divmod(belief.position, 30), path[-1]
    path_gold = sum(gold[cell] for cell in path)
    left = gold.copy()
    left[tuple(zip(*path, strict=True))] = 0
    next_leaps = filter(None, (path_of(leap, landing, gold) for leap in range(32)))
    return {
        "bias": 1,
        "path_gold": path_gold,
        "path_stone": sum(stone[cell] for cell in path),
        "dest_gold": gold[landing],
        "dest_unseen": around(unseen, landing, 3).sum() / 49,
        "length": max(abs(landing[0] - at[0]), abs(landing[1] - at[1])) / 8,
        "path_dug": np.mean([dug[cell] > 0 for cell in path]),
        "dest_visits": min(dug[landing], 3) / 3,
        "board_gold": gold.sum() / 72,
        "region_gold": (around(gold, landing, 6).sum() - path_gold) / 14,
        "time": belief.tick / 100,
        "dest_neighborhood_gold": around(left, landing, 2).sum() / 5,
        "dest_lookahead_gold": max(sum(left[cell] for cell in leap) for leap in next_leaps),
        "is_knight": int(32 <= move < 40),
    }


def dense_transitions(replay, count):
    following = np.zeros((count, len(replay.next_allowed), len(replay.taken)))
    following[:, :, replay.move_slots] = replay.next_by_move[:, :, :count].transpose(2, 0, 1)
    following[:, :, replay.shared_slots] = replay.next_shared[:, :count].T[:, None, :]
    allowed = replay.next_allowed[:, :count].T.astype(bool, order="C")
    return replay.taken[:, :count].T.copy(), replay.rewards[:count], following, allowed
