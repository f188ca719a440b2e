export { editDescriber, type EditLine } from './edit-lines.js';
export { drawGraph, drawGraphs, MOST_DRAWN, type Drawing, type Mark } from './graph-drawing.js';
export { markEdits, markEvidence, markReply } from './marks.js';
export { drawSpaceTime, firstDeparture, type SpaceTimeRow } from './space-time.js';
export { svgDocument, xmlText } from './svg.js';
