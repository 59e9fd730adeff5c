export { default } from "../window/vitest.config.js";
