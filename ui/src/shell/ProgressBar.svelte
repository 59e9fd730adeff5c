<script lang="ts">
  const { label, done, total }: { label: string; done: number; total: number } = $props();
</script>

<progress aria-label={label} value={total > 0 ? done / total : 0}></progress>
