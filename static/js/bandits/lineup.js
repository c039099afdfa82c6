// The list of strategies, each with its options, as an editor of text such as `greedy,epsilon:epsilon=0.01`.

import { all, byId, html } from "../common/dom.js";

/**
 * @typedef {{name: string, kind: string, default: number | string | boolean, label: string, meaning: string,
 *   symbol: string}} Option
 * @typedef {{name: string, label: string, usual: boolean, options: Option[]}} Kind
 * @typedef {{name: string, options: Record<string, string>}} Strategy
 */

/** @param {string} text @returns {Strategy} */
function parse(text) {
  const [name, ...options] = text.split(":");
  return { name, options: Object.fromEntries(options.map((option) => option.split("="))) };
}

/** @param {Strategy} strategy */
const textOf = ({ name, options }) =>
  [name, ...Object.entries(options).flatMap(([option, value]) => (value ? `${option}=${value}` : []))].join(":");

/** @param {Strategy} strategy */
const followsDial = ({ name, options }) => name === "epsilon" && !options.epsilon;

export class Lineup {
  /** @type {Strategy[]} */
  #strategies = [];
  #drawn = "";
  #sweep = "";

  /** @param {Kind[]} kinds @param {(text: string) => void} onChange */
  constructor(kinds, onChange) {
    this.kinds = kinds;
    this.onChange = onChange;
    const chooser = byId("kind", HTMLSelectElement);
    chooser.replaceChildren(...kinds.map(({ name, label }) => html("option", { value: name }, label)));
    chooser.value = "epsilon";
    byId("add").addEventListener("click", () => this.#add(chooser.value));
  }

  /** @param {import("./settings.js").Values} values */
  show({ policies, family, sweep }) {
    const usual = this.kinds.filter(({ name, usual }) => usual && (name !== "gittins" || family === "gaussian"));
    const texts = policies.match(/[^,\s]+/g) ?? usual.map(({ name }) => name);
    if (texts.join() !== this.#drawn || sweep !== this.#sweep) {
      [this.#strategies, this.#sweep] = [texts.map(parse), sweep];
      this.#draw();
    }
    const follows = (/** @type {Strategy} */ each) => followsDial(each) && !this.#isSwept(each, "epsilon");
    byId("epsilon-dial").hidden = !this.#strategies.some(follows);
  }

  /** @param {Strategy} strategy @param {string} option */
  #isSwept({ name }, option) {
    const targets = this.#sweep.split(/[;\n]/).map((line) => line.split("=")[0].trim());
    return targets.includes(option) || targets.includes(`${name}:${option}`);
  }

  #draw() {
    this.#drawn = this.#strategies.map(textOf).join();
    byId("lineup").replaceChildren(...this.#strategies.map((strategy) => this.#row(strategy)));
  }

  #announce() {
    this.#drawn = this.#strategies.map(textOf).join();
    this.onChange(this.#drawn);
  }

  /** Another ε-greedy gets an ε of its own, unlike the others'. @param {string} name */
  #add(name) {
    const dial = byId("epsilon", HTMLInputElement).value;
    const taken = this.#strategies.flatMap((each) => (each.name === "epsilon" ? each.options.epsilon || dial : []));
    const epsilon = ["0.01", "0.1", "0.3", "0.03"].find((value) => !taken.includes(value)) ?? "0.5";
    this.#strategies.push({ name, options: name === "epsilon" && taken.length ? { epsilon } : {} });
    this.#draw();
    this.#announce();
  }

  /** @param {Strategy} strategy */
  #row(strategy) {
    const { label = strategy.name, options = [] } = this.kinds.find(({ name }) => name === strategy.name) ?? {};
    const disabled = this.#strategies.length === 1;
    const remove = html("button", { type: "button", class: "small", "aria-label": `Remove ${label}`, disabled }, "×");
    remove.addEventListener("click", () => {
      const place = this.#strategies.indexOf(strategy);
      this.#strategies.splice(place, 1);
      this.#draw();
      this.#announce();
      (all("#lineup button:enabled")[place] ?? byId("kind")).focus({ preventScroll: true });
    });
    const shown = options.filter(({ name }) => name !== "epsilon" || !followsDial(strategy));
    const fields = shown.map((option) => this.#field(strategy, label, option));
    return html("li", {}, html("b", {}, label), html("span", { class: "row" }, ...fields), remove);
  }

  /** An empty field shows its default. @param {Strategy} strategy @param {string} owner @param {Option} option */
  #field(strategy, owner, { name, kind, symbol, label, meaning, default: usual }) {
    const given = strategy.options[name];
    const standIn = typeof usual === "number" ? Number(usual.toPrecision(3)) : "1/n"; // The step of an average.
    const field = html("input", {
      "aria-label": `${owner} ${symbol} (${label.toLowerCase()})`,
      ...(kind === "switch"
        ? { type: "checkbox", checked: given ? ["on", "true", "1"].includes(given) : usual }
        : {
            type: "number",
            step: "any",
            value: given,
            placeholder: this.#isSwept(strategy, name) ? "swept" : standIn,
          }),
    });
    field.addEventListener("input", () => {
      strategy.options[name] = kind === "switch" ? (field.checked ? "on" : "off") : field.value;
      this.#announce();
    });
    return html("label", { class: "check", title: meaning }, symbol || name, field);
  }
}
