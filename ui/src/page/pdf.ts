// Draws pages with PDF.js. This module is large, so it is loaded only when a page is first shown.

import { getDocument, type PDFDocumentProxy, PDFWorker, GlobalWorkerOptions } from "pdfjs-dist/legacy/build/pdf.mjs";
import workerUrl from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";

import type { ContentHash } from "../bindings";
import { library } from "../papers/engine";
import { Recent } from "./recent";

export interface Picture {
  canvas: HTMLCanvasElement;
  /** In points. */
  width: number;
  height: number;
  pageCount: number;
}

/** Enough for a subscript to be sharp in a crop, whatever the paper's size. */
const PIXELS_A_PAGE = 3_500_000;

const bundled = import.meta.glob<string>(
  "../../../node_modules/pdfjs-dist/{cmaps/*.bcmap,standard_fonts/*.pfb,standard_fonts/*.ttf,wasm/*.wasm}",
  { query: "?url", import: "default", eager: true },
);

/** Gives PDF.js the fonts and decoders that come with the app, and nothing else that a file may name. */
class BundledData {
  async fetch({ filename }: { filename: string }) {
    const [, url] = Object.entries(bundled).find(([path]) => path.endsWith(`/${filename}`)) ?? [];
    if (!url) throw new Error(`${filename} is not part of Longarc`);
    return new Uint8Array(await (await fetch(url)).arrayBuffer());
  }
}

GlobalWorkerOptions.workerSrc = workerUrl;
const worker = new PDFWorker();
const files = new Recent<PDFDocumentProxy>(4, (file) => file.destroy());
const pictures = new Recent<Picture>(6);

async function open(paper: ContentHash) {
  const data = await library.original(paper);
  // A system's stand-in for a font that the file leaves out may have quite other widths.
  return getDocument({
    data,
    worker,
    useSystemFonts: false,
    BinaryDataFactory: BundledData,
    isEvalSupported: false,
    verbosity: 0,
  }).promise;
}

export function picture(paper: ContentHash, number: number): Promise<Picture> {
  return pictures.get(`${paper} ${number}`, async () => {
    const file = await files.get(paper, () => open(paper));
    const page = await file.getPage(number);
    const { width, height } = page.getViewport({ scale: 1 / page.userUnit });
    const viewport = page.getViewport({ scale: Math.sqrt(PIXELS_A_PAGE / (width * height)) / page.userUnit });
    const canvas = Object.assign(document.createElement("canvas"), { width: viewport.width, height: viewport.height });
    await page.render({ canvas, viewport }).promise;
    page.cleanup();
    return { canvas, width, height, pageCount: file.numPages };
  });
}
