// A live room. The server renders everything and knows all the rules; these modules add
// choosing, motion, sound, countdowns and reconnecting, and talk through events on #room.
import "./table/aim.js";
import "./table/attention.js";
import "./table/countdown.js";
import "./table/hand.js";
import "./table/keyboard.js";
import "./table/reveal.js";
import "./table/sound.js";
import { receive } from "./table/frames.js";
import { connect } from "./table/socket.js";

connect(receive);
