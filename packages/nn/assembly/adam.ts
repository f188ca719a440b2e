import { flush } from './elementary';
import { fma, get, put } from './lanes';

/** `scale` clips the gradient, `shrink` is the weight decay, and `step` and `epsilon` hold the bias corrections. */
export function adam(
  weights: usize,
  means: usize,
  squares: usize,
  gradients: usize,
  size: i32,
  scale: f32,
  beta1: f32,
  beta2: f32,
  step: f32,
  epsilon: f32,
  shrink: f32,
): void {
  const floor = f32x4.splat(1e-30);
  for (let i = 0; i < size; i += 4) {
    const gradient = flush(f32x4.mul(get(gradients, i), f32x4.splat(scale)));
    const mean = flush(fma(f32x4.sub(get(means, i), gradient), f32x4.splat(beta1), gradient));
    const squared = f32x4.mul(gradient, gradient);
    // A floor whose root is far below epsilon keeps an unused weight's square from decaying into denormals.
    const square = f32x4.pmax(fma(f32x4.sub(get(squares, i), squared), f32x4.splat(beta2), squared), floor);
    const change = f32x4.div(
      f32x4.mul(mean, f32x4.splat(step)),
      f32x4.add(f32x4.sqrt(square), f32x4.splat(epsilon)),
    );
    put(means, i, size, mean);
    put(squares, i, size, square);
    put(weights, i, size, flush(f32x4.sub(f32x4.mul(get(weights, i), f32x4.splat(shrink)), change)));
  }
}
