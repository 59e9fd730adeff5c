<script lang="ts">
  import { type CommandGroup, keyName } from "../keys";
  import Papers from "../papers/Papers.svelte";
  import type { Project } from "../project.svelte";
  import { readingCommands } from "../read/commands";
  import Read from "../read/Read.svelte";
  import EncoderBanner from "./EncoderBanner.svelte";
  import KeysDialog from "./KeysDialog.svelte";
  import TopBar from "./TopBar.svelte";

  const { project, open }: { project: Project; open: (choice: Promise<string | undefined>) => void } = $props();

  let listingKeys = $state(false);

  const anywhere: CommandGroup = {
    title: "Anywhere",
    commands: [
      { keys: ["Z", "Ctrl+Z"], does: "Undo", run: () => project.retrace("undo") },
      { keys: ["Y", "Ctrl+Y", "Ctrl+Shift+Z"], shown: "Y", does: "Redo", run: () => project.retrace("redo") },
      { keys: ["P"], does: "Go to Papers", run: () => (project.screen = "papers") },
      { keys: ["?"], does: "List the keys", run: () => (listingKeys = true) },
    ],
  };
  const reading = readingCommands(() => project.editor);

  function press(event: KeyboardEvent) {
    const key = keyName(event);
    const isForButton = key === "Enter" && event.target instanceof HTMLButtonElement;
    if (isForButton || document.querySelector("dialog[open]")) return;
    const groups = project.screen === "read" ? [...reading, anywhere] : [anywhere];
    const command = groups.flatMap((group) => group.commands).find(({ keys }) => keys.includes(key));
    if (!command) return;
    event.preventDefault();
    // A key that is held down may move on and on, but must not decide on and on.
    if (!event.repeat || /[↑↓←→]|^[JKN]$/.test(key)) project.queue(() => command.run(key));
  }
</script>

<svelte:window onkeydown={press} />

<TopBar {project} {open} listKeys={() => (listingKeys = true)} />
<EncoderBanner encoder={project.overview.encoder} isReading={project.screen === "read"} />
{#if project.screen === "read" && project.editor}
  {#key project.editor}
    <Read {project} editor={project.editor} />
  {/key}
{:else}
  <Papers {project} />
{/if}
{#if listingKeys}
  <KeysDialog groups={[...reading, anywhere]} close={() => (listingKeys = false)} />
{/if}
