<script lang="ts">
  import { type CommandGroup, isForControl, keyName, offeredKeys } from "../keys";
  import type { Project } from "../project.svelte";
  import EncoderBanner from "./EncoderBanner.svelte";
  import KeysDialog from "./KeysDialog.svelte";
  import { screens } from "./screens";
  import TopBar from "./TopBar.svelte";

  const { project, open }: { project: Project; open: (choice: Promise<string | undefined>) => void } = $props();
  const screen = $derived(screens.find(({ id }) => id === project.screen));

  let listingKeys = $state(false);

  const anywhere: CommandGroup = {
    title: "Anywhere",
    commands: [
      { keys: ["Z", "Ctrl+Z"], does: "Undo", run: () => project.retrace("undo") },
      { keys: ["Y", "Ctrl+Y", "Ctrl+Shift+Z"], shown: "Y", does: "Redo", run: () => project.retrace("redo") },
      {
        keys: screens.map((_, index) => `Ctrl+${index + 1}`),
        shown: `Ctrl+1–${screens.length}`,
        does: `Go to ${screens.map(({ name }) => name).join(", ")}`,
        run: (key) => project.show(screens[Number(key.at(-1)) - 1]?.id ?? "papers"),
      },
      { keys: ["P"], does: "Go to Papers", run: () => project.show("papers") },
      { keys: ["?"], does: "List the keys", run: () => (listingKeys = true) },
    ],
  };

  function press(event: KeyboardEvent) {
    const key = keyName(event);
    if (event.defaultPrevented || isForControl(key, event.target) || document.querySelector("dialog[open]")) return;
    const commands = [...offeredKeys(), anywhere].flatMap((group) => group.commands);
    const command = commands.find(({ keys }) => keys.includes(key));
    if (!command) return;
    event.preventDefault();
    // A key that is held down may move on and on, but must not decide on and on.
    if (!event.repeat || /[↑↓←→]|^[JKN]$/.test(key)) project.queue(() => command.run(key));
  }
</script>

<svelte:window onkeydown={press} />

<TopBar {project} {open} listKeys={() => (listingKeys = true)} />
<EncoderBanner encoder={project.overview.encoder} isReading={project.screen === "read"} />
{#if screen}
  <screen.View {project} />
{/if}
{#if listingKeys}
  <KeysDialog groups={[...offeredKeys(), anywhere]} close={() => (listingKeys = false)} />
{/if}
