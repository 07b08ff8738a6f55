import { render } from "preact";
import "./board";

render(<h1>Gamehouse</h1>, document.getElementById("app") ?? document.body);
