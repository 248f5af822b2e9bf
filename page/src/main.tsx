import { render } from "preact";
import { App } from "./App";
import { thinker } from "./engine/engine";
import "./style/base.css";
import "./style/controls.css";
import "./style/home.css";
import "./style/workspace.css";
import "./style/review.css";

thinker.warm();
const root = document.getElementById("app");
if (root) render(<App />, root);
