// Vector sprites. Each is drawn around the origin, in a cell one unit wide.

/** @typedef {Record<(typeof COLOURS)[number], string>} Palette */
/** @typedef {(context: CanvasRenderingContext2D, palette: Palette) => void} Sprite */

const COLOURS = /** @type {const} */ ([
  "ground",
  "grid",
  "dug",
  "heat",
  "fog",
  "mist",
  "ink",
  "strong",
  "on-strong",
  "gate",
  "queen",
  "alarm",
  "you",
  "gold-ink",
]);

/** The board's colours, which the stylesheet holds. @param {Element} board */
export function readPalette(board) {
  const style = getComputedStyle(board);
  return /** @type {Palette} */ (
    Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`)]))
  );
}

/** @param {CanvasRenderingContext2D} context @param {string} outline An SVG path.
 * @param {string | null} fill @param {string} [stroke] @param {number} [width] */
function shape(context, outline, fill, stroke, width = 0.06) {
  const path = new Path2D(outline);
  if (fill) {
    context.fillStyle = fill;
    context.fill(path);
  }
  if (stroke) {
    Object.assign(context, { strokeStyle: stroke, lineWidth: width, lineJoin: "round", lineCap: "round" });
    context.stroke(path);
  }
}

/** @param {number} radius */
const circle = (radius) => `M${radius} 0A${radius} ${radius} 0 0 0 ${-radius} 0A${radius} ${radius} 0 0 0 ${radius} 0Z`;
const CELL = "M-.5-.5h1v1h-1z";
const GEM = "M-.2-.29h.4l.19.24L0 .35-.39-.05z";

/** @satisfies {Record<string, Sprite>} */
export const SPRITES = {
  gold(context) {
    shape(context, GEM, "#f9bd24");
    shape(context, "M-.2-.29h.4L.12-.05h-.24z", "#ffeaa6");
    shape(context, "M.12-.05h.27L0 .35z", "#dd8f05");
    shape(context, GEM, null, "#7d5000");
  },
  stone(context) {
    shape(context, "M-.36.16-.26-.17.02-.3.28-.15.37.17.2.29h-.4z", "#87919e", "#4a535f");
    shape(context, "M-.23-.15.02-.26.24-.13-.02-.01z", "#b6bec8");
  },
  taken(context, palette) {
    context.globalAlpha *= 0.55;
    context.scale(0.62, 0.62);
    shape(context, GEM, null, palette["gold-ink"], 0.1);
  },
  digger(context, palette) {
    shape(context, circle(0.66), palette.strong, palette.ground, 0.1);
    context.rotate(Math.PI / 4);
    shape(context, "M0-.3V.42", null, palette["on-strong"], 0.12);
    shape(context, "M-.44-.12Q0-.66.44-.12Q0-.32-.44-.12z", palette["on-strong"], palette["on-strong"], 0.04);
  },
  marker(context, palette) {
    shape(context, "M-.22.36v-.72l.54.2-.54.2", palette.strong, palette.strong, 0.09);
  },
  erase(context, palette) {
    shape(context, "M-.36.12.1-.34.38-.06 0 .32h-.16zM-.16-.08.12.2", null, palette.ink, 0.07);
  },
  heat(context, palette) {
    context.globalAlpha *= 0.8;
    shape(context, CELL, palette.heat);
  },
  fog(context, palette) {
    shape(context, CELL, palette.fog);
  },
  spark(context) {
    shape(context, "M0-.26.07-.07.26 0 .07.07 0 .26-.07.07-.26 0-.07-.07z", "#fff3c4", "#dd8f05", 0.04);
  },
  impact(context, palette) {
    const rays = "M0-.4v-.16M0 .4v.16M-.4 0h-.16M.4 0h.16M.28.28.4.4M-.28.28-.4.4M.28-.28.4-.4M-.28-.28-.4-.4";
    shape(context, rays, null, palette.alarm);
  },
  dug(context, palette) {
    shape(context, CELL, palette.dug);
  },
  gateHalo(context, palette) {
    shape(context, circle(0.43), null, palette.gate, 0.09);
    context.globalAlpha *= 0.2;
    shape(context, circle(0.43), palette.gate);
  },
  queenHalo(context, palette) {
    context.setLineDash([0.12, 0.15]);
    shape(context, circle(0.43), null, palette.queen, 0.075);
    context.globalAlpha *= 0.14;
    shape(context, circle(0.43), palette.queen);
  },
  missed(context, palette) {
    shape(context, CELL, null, palette.alarm, 0.12);
  },
  target(context, palette) {
    shape(context, circle(0.17), palette.you, palette.ground);
  },
};

/** @param {CanvasRenderingContext2D} context @param {Palette} palette @param {Sprite} sprite
 * @param {number[]} centre @param {number} [opacity] @param {number} [scale] */
export function drawSprite(context, palette, sprite, [x, y], opacity = 1, scale = 1) {
  context.save();
  context.translate(x, y);
  context.scale(scale, scale);
  context.globalAlpha = opacity;
  sprite(context, palette);
  context.restore();
}

/** Fills a square canvas with a sprite. @param {HTMLCanvasElement} canvas @param {Palette} palette
 * @param {Sprite} sprite @param {number} pixels */
export function fillWithSprite(canvas, palette, sprite, pixels) {
  canvas.width = canvas.height = pixels;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  drawSprite(context, palette, sprite, [pixels / 2, pixels / 2], 1, pixels);
  return canvas;
}

const ICON_PIXELS = 72;

/** Fills every canvas that names a sprite, in the colours of `board`. @param {HTMLElement} board */
export function drawSpriteIcons(board) {
  function draw() {
    const palette = readPalette(board);
    for (const icon of /** @type {NodeListOf<HTMLCanvasElement>} */ (document.querySelectorAll("[data-sprite]"))) {
      fillWithSprite(icon, palette, SPRITES[/** @type {keyof typeof SPRITES} */ (icon.dataset.sprite)], ICON_PIXELS);
    }
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  draw();
}
