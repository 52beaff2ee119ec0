import { SCHEMES } from "../../core/schemes/index.js";

// Fetches every scheme's formulas now, so that the page goes on working without a network.
// One that fails to load is reported when it is used.
export const fetchAllFormulas = () => Promise.allSettled(Object.values(SCHEMES).flatMap(({ load, loadComparisons }) => [load(), loadComparisons?.()]));
