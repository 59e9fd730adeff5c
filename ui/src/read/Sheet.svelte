<script lang="ts">
  import { untrack } from "svelte";

  import type { Act } from "../keys";
  import { preferences } from "../preferences.svelte";
  import Choices from "./Choices.svelte";
  import type { Editor } from "./editor.svelte";
  import Finish from "./Finish.svelte";
  import { clamp, type Point } from "./layout/geometry";
  import Markers from "./Markers.svelte";
  import NoteFlags from "./NoteFlags.svelte";
  import type { Passage } from "./passages";
  import PassageView from "./PassageView.svelte";
  import { Pointer } from "./pointer.svelte";
  import type { Sentence } from "./trees";
  import { Typesetter } from "./typesetting";
  import type { Frame, Placed } from "./viewport";

  const { editor, act }: { editor: Editor; act: Act } = $props();
  const { paper, viewport, options } = $derived(editor);
  const { scale } = $derived(preferences);
  const typesetter = $derived(new Typesetter(paper));
  const pointer = $derived(new Pointer(editor, act));

  const MARGIN = 96;
  const MENU_WIDTH = 260;

  let scroller = $state<HTMLElement>();
  let sheet = $state<HTMLElement>();
  let outerWidth = $state(0);
  let outerHeight = $state(0);
  let scrolls = $state(0);
  let frame = $state.raw<Frame>();
  // The sheet is laid out at its usual size, and then scaled as a whole.
  const width = $derived(clamp(Math.floor(outerWidth / scale) - 2 * MARGIN, 240, 820));
  const screen = $derived(outerHeight / scale);

  let focused: Sentence[] = [];
  let drawnScale = 1;

  $effect(() => {
    if (!scroller || !sheet || screen === 0) return;
    // Opening a tree moves lines, which must not happen under a drag.
    if (!pointer.dragging) focused = editor.spans.flatMap((span) => paper.sentenceAt(span.start) ?? []);

    function layoutOf(passage: Passage) {
      const trees = paper
        .treesIn(passage)
        .filter((tree) => options.trees === "all" || (options.trees === "selected" && focused.includes(tree)));
      return typesetter.layoutOf(passage, { items: editor.shownIn(passage), trees, schema: editor.schema, width });
    }

    // Back from another screen, the paper is where it was left.
    const isFirst = scrolls === 0 && untrack(() => frame) === undefined;
    const scroll = isFirst ? viewport.frame.scroll : scroller.scrollTop / drawnScale;
    const view = { scroll, screen, layoutOf, held: editor.held };
    const { wanted } = editor;
    const next = wanted && wanted !== viewport.revealed ? viewport.reveal(wanted, view) : viewport.arrange(view);
    typesetter.keepOnly(next.placed.map(({ passage }) => passage));

    // Set here, not in the markup, since the sheet must have its height before it can scroll there.
    sheet.parentElement?.style.setProperty("height", `${next.height * scale}px`);
    if (Math.abs(scroller.scrollTop / scale - next.scroll) >= 1) scroller.scrollTo(0, next.scroll * scale);
    drawnScale = scale;
    // Most scrolling moves what is drawn, and changes none of it.
    const drawn = untrack(() => frame?.placed ?? []);
    const same = (now: Placed) => drawn.find(({ layout, top }) => layout === now.layout && top === now.top) ?? now;
    frame = { ...next, placed: next.placed.map(same) };
    const [before, now] = [untrack(() => editor.onScreen), viewport.onScreen];
    if (before.start !== now.start || before.end !== now.end) editor.onScreen = now;
  });

  $effect(() => {
    const isFree = document.activeElement === document.body || !!document.activeElement?.matches("input, textarea");
    if (!editor.focus && !options.showsFilters && isFree) scroller?.focus();
  });

  const menuPlace = $derived.by(() => {
    const place = frame && editor.menu && viewport.locate(editor.menu.at);
    if (!frame || !place) return undefined;
    const opensUp = place.top - frame.scroll > screen * 0.6;
    return {
      x: Math.min(place.x, width + MARGIN - MENU_WIDTH - 16),
      y: opensUp ? place.top - 6 : place.bottom + 6,
      opensUp,
    };
  });

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const origin = sheet?.getBoundingClientRect() ?? { x: 0, y: 0 };
    return { x: (clientX - origin.x) / scale, y: (clientY - origin.y) / scale };
  }

  const elementAt = (event: MouseEvent) => document.elementFromPoint(event.clientX, event.clientY);

  function press(event: MouseEvent) {
    const target = elementAt(event);
    if (event.button === 0 && !target?.closest("button, [role=menu]")) pointer.down(pointOf(event), target);
  }
</script>

<svelte:window
  onmousemove={(event: MouseEvent) => {
    if (event.buttons === 1) pointer.move(pointOf(event), elementAt(event));
  }}
  onmouseup={(event: MouseEvent) => pointer.up(elementAt(event))}
/>

<div class="frame">
  <article
    aria-label={paper.title}
    tabindex="-1"
    bind:this={scroller}
    bind:clientWidth={outerWidth}
    bind:clientHeight={outerHeight}
    onscroll={() => scrolls++}
    {@attach (element: HTMLElement) => element.focus()}
  >
    <div role="presentation" onmousedown={press} ondblclick={(event) => pointer.doubleClick(pointOf(event))}>
      <div class="sheet" style:width="{width}px" style:scale bind:this={sheet}>
        {#each frame?.placed ?? [] as placed (placed.passage)}
          <PassageView {editor} {placed} />
          <Finish {editor} {placed} {act} />
          <NoteFlags {editor} {placed} />
        {/each}
        {#if editor.linking && pointer.dragging}
          {const { from, to } = $derived(pointer.dragging)}
          <svg class="thread">
            <path d="M{from.x} {from.y}Q{(from.x + to.x) / 2} {Math.min(from.y, to.y) - 60} {to.x} {to.y}" />
          </svg>
        {/if}
        {#if editor.menu && menuPlace}
          <div
            class={["floating", { up: menuPlace.opensUp }]}
            role="menu"
            aria-label={editor.menu.title}
            style:left="{menuPlace.x}px"
            style:top="{menuPlace.y}px"
            style:max-width="{MENU_WIDTH}px"
          >
            <p class="muted">{editor.menu.title}</p>
            <Choices choices={editor.menu.choices} active={editor.menu.active} {act} />
          </div>
        {/if}
      </div>
    </div>
  </article>
  <Markers {editor} side="above" />
  <Markers {editor} side="below" />
</div>

<style>
  .frame {
    position: relative;
    display: flex;
    flex: 1;
    min-width: 0;
  }

  article {
    flex: 1;
    overflow: hidden scroll;
    overflow-anchor: none;
    outline: none;
    -webkit-user-select: none;
    user-select: none;
  }

  [role="presentation"] {
    cursor: text;
  }

  .sheet {
    position: relative;
    margin: 0 auto;
    transform-origin: top center;
  }

  .thread {
    position: absolute;
    overflow: visible;
    fill: none;
    stroke: var(--ink);
    stroke-width: 1.5;
    pointer-events: none;
  }

  [role="menu"] {
    position: absolute;
    display: grid;
    width: max-content;
    min-width: 150px;
    padding: 5px;
    cursor: default;
  }

  .up {
    translate: 0 -100%;
  }

  p {
    padding: 3px 9px;
    font-size: 12px;
  }
</style>
