import { connectPlayer } from "./player.js";

connectPlayer(document.querySelector(".player"));
