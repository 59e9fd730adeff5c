import "@fontsource-variable/inter";
import "@fontsource-variable/source-serif-4";
import "./theme.css";

import { mount } from "svelte";

import App from "./App.svelte";

mount(App, { target: document.body });
