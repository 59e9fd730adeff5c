import { savePicture } from "./engine";

/** Three pixels to a point is enough for print. */
const PNG_SCALE = 3;

/** Saves a drawing in the colours of its attributes, which are those of the light theme. */
export async function saveDrawing(drawing: SVGSVGElement, name: string, ending: "svg" | "png") {
  const svg = new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
  await savePicture(name, ending, ending === "svg" ? svg : await rasterised(svg));
}

async function rasterised(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width * PNG_SCALE, image.height * PNG_SCALE];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("The picture could not be drawn. Save it as SVG instead.");
  return png;
}
