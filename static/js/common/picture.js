// Pictures to take away: a board or a chart under its title, as a PNG the size of a slide.

import { download, html } from "./dom.js";

/** @typedef {{image: HTMLImageElement | HTMLCanvasElement, label?: string}} Figure */

const [WIDTH, HEIGHT, MARGIN, GAP] = [1920, 1080, 64, 48];
const LINE = 46;
/** How much larger than on the page a key is drawn. */
const KEY_SCALE = 2.6;
const PAINT = ["fill", "fill-opacity", "opacity", "paint-order", "stroke", "stroke-dasharray", "stroke-linejoin"];
const STYLES = [...PAINT, "stroke-opacity", "stroke-width", "font-family", "font-size", "font-weight"];

/** An SVG on the page as an image, which has no stylesheet and so must carry its looks itself.
 * @param {SVGSVGElement} drawing */
export async function imageOf(drawing) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  const twins = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((node, index) => {
    const style = getComputedStyle(node);
    for (const name of STYLES) twins[index].setAttribute(name, style.getPropertyValue(name));
  });
  const bounds = drawing.getBBox();
  const [width, height] = [Math.ceil(bounds.width) + 8, Math.ceil(bounds.height) + 8];
  const frame = { width, height, viewBox: `${bounds.x - 4} ${bounds.y - 4} ${width} ${height}` };
  for (const [name, value] of Object.entries(frame)) copy.setAttribute(name, String(value));
  const src = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" }));
  const image = html("img", { src, width, height });
  await image.decode();
  URL.revokeObjectURL(src);
  return image;
}

/** @param {string} title @param {string} caption
 * @param {Figure[]} figures Side by side, as large as fits. @param {Figure[]} [key] Samples, and what they stand for. */
export function downloadPicture(title, caption, figures, key = []) {
  const canvas = html("canvas", { width: WIDTH, height: HEIGHT });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const page = getComputedStyle(document.body);
  const room = WIDTH - 2 * MARGIN;
  /** @param {string} words @param {number} x @param {number} y @param {string} font @param {string} ink */
  function write(words, x, y, font, ink, widest = room) {
    Object.assign(context, { font: `${font} ${page.fontFamily}`, fillStyle: page.getPropertyValue(ink) });
    context.fillText(words, x, y, widest);
    return context.measureText(words).width;
  }
  context.fillStyle = page.getPropertyValue("--card");
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.textBaseline = "middle";
  write(title, MARGIN, MARGIN + 8, "650 50px", "--ink");
  if (caption !== title) write(caption, MARGIN, MARGIN + 66, "30px", "--muted");

  let [x, y] = [MARGIN, MARGIN + 66];
  for (const [index, { image, label = "" }] of key.entries()) {
    const [width, height] = [image.width * KEY_SCALE, image.height * KEY_SCALE];
    if (!index || x + width + context.measureText(label).width > WIDTH - MARGIN) [x, y] = [MARGIN, y + LINE];
    context.drawImage(image, x, y - height / 2, width, height);
    x += width + write(label, x + width + 4, y, "30px", "--ink") + GAP;
  }

  const top = y + LINE + (figures.some(({ label }) => label) ? LINE : 0);
  const share = (room - GAP * (figures.length - 1)) / figures.length;
  figures.forEach(({ image, label = "" }, index) => {
    const scale = Math.min(share / image.width, (HEIGHT - MARGIN / 2 - top) / image.height);
    const left = MARGIN + index * (share + GAP) + (share - scale * image.width) / 2;
    write(label, left, top - LINE / 2, "600 30px", "--ink", scale * image.width);
    context.drawImage(image, left, top, scale * image.width, scale * image.height);
  });
  const name = title.toLowerCase().match(/[\p{L}\d]+/gu) ?? ["picture"];
  canvas.toBlob((png) => png && download(`${name.slice(0, 8).join("-")}.png`, png));
}
