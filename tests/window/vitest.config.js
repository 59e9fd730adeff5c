import { defineConfig } from "vitest/config";

// The limits only end a hang. They leave room for downloading the encoder, and for retraining on a slow machine.
export default defineConfig({
  test: {
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 180_000, interval: 200 } },
  },
});
