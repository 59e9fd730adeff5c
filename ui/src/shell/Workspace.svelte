<script lang="ts">
  import { untrack } from "svelte";

  import BackupsDialog from "../backups/BackupsDialog.svelte";
  import { type CommandGroup, isForControl, keyName, offeredKeys } from "../keys";
  import Labels from "../labels/Labels.svelte";
  import { attempt } from "../messages.svelte";
  import { preferences } from "../preferences.svelte";
  import type { Project } from "../project.svelte";
  import { type Open, windowCommands } from "./commands";
  import EncoderBanner from "./EncoderBanner.svelte";
  import KeysDialog from "./KeysDialog.svelte";
  import { showMenu } from "./menu";
  import { screens } from "./screens";
  import TopBar from "./TopBar.svelte";

  const { project, open }: { project: Project; open: Open } = $props();
  const screen = $derived(screens.find(({ id }) => id === project.screen));
  const anywhere = $derived(windowCommands(project, open));
  const groups = (): CommandGroup[] => [...offeredKeys(), { title: "Anywhere", commands: Object.values(anywhere) }];
  const close = () => (project.dialog = undefined);

  $effect(() => {
    project.reopen = () => {
      preferences.leaveOff(project.place);
      open(Promise.resolve(project.overview.path));
    };
  });

  const SETTLED_MS = 300;
  const place = $derived(JSON.stringify(project.place));

  $effect(() => {
    const timer = setTimeout(() => preferences.leaveOff(project.place), SETTLED_MS, place);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    const { theme } = preferences.look;
    untrack(() => attempt(showMenu(project, anywhere, open, theme)));
  });

  function press(event: KeyboardEvent) {
    const key = keyName(event);
    if (event.defaultPrevented || isForControl(key, event.target) || document.querySelector("dialog[open]")) return;
    // What a key means is asked again when its turn comes, since the keys before it may open a menu.
    const command = () =>
      groups()
        .flatMap((group) => group.commands)
        .find(({ keys }) => keys.includes(key));
    if (command()) event.preventDefault();
    // A key that is held down may move on and on, but must not decide on and on.
    if (!event.repeat || /^([↑↓←→JKN]|Shift\+[←→])$/.test(key)) {
      project.queue(() => command()?.run(key), command()?.isEarly);
    }
  }
</script>

<svelte:window onkeydown={press} />

<TopBar {project} {open} />
<EncoderBanner encoder={project.overview.encoder} isReading={project.screen === "read"} />
{#if screen}
  <screen.View {project} />
{/if}
{#if project.dialog === "keys"}
  <KeysDialog groups={groups()} {close} />
{:else if project.dialog === "labels"}
  <Labels {project} {close} />
{:else if project.dialog === "backups"}
  <BackupsDialog current={project.overview.path} {open} {close} />
{/if}
