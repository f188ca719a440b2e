// Stands in for @edgewise/training in the manual's examples: the real loop, stopped at its first report.
import * as anywhere from '@edgewise/training';
import * as inNode from '@edgewise/training/node';

function briefly(train) {
  return (what, options = {}) => {
    const controller = new AbortController();
    const onProgress = (progress) => {
      options.onProgress?.(progress);
      controller.abort();
    };
    return train(what, { ...options, threads: 1, signal: controller.signal, onProgress });
  };
}

export const train = briefly(anywhere.train);
export const trainInNode = briefly(inNode.trainInNode);
export const { removeCheckpoint } = inNode;
