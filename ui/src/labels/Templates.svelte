<script lang="ts">
  import type { Template } from "../bindings";

  const { choose }: { choose: (template: Template) => void } = $props();

  const TEMPLATES: [Template, string, string][] = [
    [
      "starter",
      "Materials and measurements",
      "All that Longarc suggests at first: materials, properties, values, processes and how they relate.",
    ],
    [
      "component_process_performance",
      "Component, Process, Performance",
      "Which components and processes bear on which performance. Longarc suggests these from the first day too.",
    ],
    ["empty", "Empty", "Only the labels that you add. Mark some examples of each, and press Retrain."],
  ];
</script>

<section aria-label="Templates">
  <p class="muted">
    A template puts its labels in use, and retires the others. No decision is lost: it comes back with its label.
  </p>
  {#each TEMPLATES as [template, name, description] (template)}
    <button onclick={() => choose(template)}><strong>{name}</strong><span class="muted">{description}</span></button>
  {/each}
</section>

<style>
  section {
    display: grid;
    gap: 10px;
  }

  button {
    flex-direction: column;
    align-items: start;
    gap: 2px;
    padding: 12px 14px;
    font-weight: 400;
  }

  strong {
    font: 600 17px var(--serif);
  }
</style>
