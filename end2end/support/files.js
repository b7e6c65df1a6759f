// Videos and PDFs, as `setInputFiles` takes them.
import { closeSync, ftruncateSync, openSync, readFileSync, writeSync } from "node:fs";

/** Four seconds of ffmpeg's `gradients` source, in H.264 at 320 × 180. */
const CLIP = readFileSync(new URL("clip.mp4", import.meta.url));
export const MEGABYTE = 1024 * 1024;

/** The clip, and the head of an empty box that makes it so many bytes long. */
function padded(bytes) {
  const box = Buffer.from("....free");
  box.writeUInt32BE(bytes - CLIP.length);
  return Buffer.concat([CLIP, box]);
}

export function video({ bytes = 100_000, isMov = false } = {}) {
  const buffer = Buffer.concat([padded(bytes)], bytes);
  if (isMov) buffer.write("qt  ", 8);
  return isMov ? { name: "clip.mov", mimeType: "video/quicktime", buffer } : { name: "clip.mp4", mimeType: "video/mp4", buffer };
}

/** Writes a video of any size, which takes no room on the disk. */
export function largeVideo(path, bytes) {
  const file = openSync(path, "w");
  writeSync(file, padded(bytes));
  ftruncateSync(file, bytes);
  closeSync(file);
  return path;
}

export function pdf(pages) {
  const kids = Array.from({ length: pages }, (_, index) => `${index + 3} 0 R`);
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${kids.join(" ")}] /Count ${pages} >>`,
    ...kids.map(() => "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 400 400] >>"),
  ];
  let [text, table] = ["%PDF-1.4\n", `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  for (const [index, object] of objects.entries()) {
    table += `${String(text.length).padStart(10, "0")} 00000 n \n`;
    text += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${text.length}\n%%EOF\n`;
  return { name: "slides.pdf", mimeType: "application/pdf", buffer: Buffer.from(text + table + trailer) };
}
