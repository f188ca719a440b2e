export { findBabiFile, readStories } from './story-files.js';
export { fileLabel, readChunks, readLines, readText } from './text-files.js';
