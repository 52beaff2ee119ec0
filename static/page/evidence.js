// The evidence file judges its own record whenever it is opened.
import { checkPage, showVerdict } from "./crosscheck.js";
import { enableCopying } from "./dom.js";

enableCopying();
checkPage().then((checked) => showVerdict(checked, checked.result));
