export { writeAtomically, type FileContent } from './atomic-write.js';
