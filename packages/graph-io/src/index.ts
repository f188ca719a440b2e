export { parseYaml, type YamlOptions } from './yaml.js';
export { formatStories, type StoryFormat } from './format-stories.js';
export { parseJson } from './json-text.js';
export { parseStories } from './parse-stories.js';
export { shaped } from './shape.js';
