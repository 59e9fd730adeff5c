<!-- One page, or the surroundings of a rectangle on it, as wide as its parent. -->
<script lang="ts">
  import type { ContentHash } from "../bindings";
  import type { Picture } from "./pdf";
  import { framed, type Rect, type Region } from "./regions";

  interface Props {
    paper: ContentHash;
    page: number;
    around?: Rect;
    lit: Region[];
    drawn?: (pageCount: number) => void;
  }

  const { paper, page, around, lit, drawn }: Props = $props();

  let shown = $state.raw<{ paper: ContentHash; page: number; picture?: Picture; failure?: string }>();
  const { picture, failure } = $derived(
    (shown?.paper === paper && shown.page === page && shown) || { picture: undefined, failure: undefined },
  );

  $effect(() => {
    const wanted = { paper, page };
    let isWanted = true;
    import("./pdf")
      .then((pdf) => pdf.picture(wanted.paper, wanted.page))
      .then(
        (picture) => isWanted && (shown = { ...wanted, picture }),
        (error: unknown) => isWanted && (shown = { ...wanted, failure: String(error) }),
      )
      .catch(reportError);
    return () => (isWanted = false);
  });

  const [left, top, right, bottom] = $derived.by((): Rect => {
    const { width, height } = picture ?? { width: 595, height: 842 };
    return around ? framed(around, width, height) : [0, 0, width, height];
  });
  const [width, height] = $derived([right - left, bottom - top]);
  let shownWidth = $state(0);

  /** The canvas has the screen's own pixels, since a browser shrinks a larger one coarsely. */
  function draw(canvas: HTMLCanvasElement) {
    canvas.width = Math.round(shownWidth * devicePixelRatio);
    canvas.height = Math.round((canvas.width * height) / width);
    const context = canvas.getContext("2d");
    if (!picture || !context || canvas.width === 0) return;
    const scale = picture.canvas.width / picture.width;
    const part = [left * scale, top * scale, width * scale, height * scale] as const;
    context.imageSmoothingQuality = "high";
    context.drawImage(picture.canvas, ...part, 0, 0, canvas.width, canvas.height);
    drawn?.(picture.pageCount);
  }
</script>

<div
  role="img"
  aria-label="Page {page}"
  aria-busy={!picture && !failure}
  style:aspect-ratio="{width} / {height}"
  bind:clientWidth={shownWidth}
>
  <canvas {@attach draw}></canvas>
  {#if picture}
    <svg viewBox="{left} {top} {width} {height}">
      {#each lit.filter((strip) => strip.page === page) as { rect } (rect)}
        <rect x={rect[0] - 1} y={rect[1] - 1} width={rect[2] - rect[0] + 2} height={rect[3] - rect[1] + 2} rx="1.5" />
      {/each}
    </svg>
  {:else if failure}
    <p role="alert">This page could not be drawn. {failure}</p>
  {/if}
</div>

<style>
  div {
    position: relative;
    background: white;
    color: #1f2328;
  }

  canvas,
  svg,
  p {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  p {
    padding: 12px;
  }

  rect {
    fill: #ffc80040;
    stroke: #c98a00;
    stroke-width: 0.6;
  }
</style>
