import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { AutomataView } from './automata-view.js';
import { FilePicker, Problem } from './controls.js';
import { GraphsView } from './graphs-view.js';
import { useShelf, type Shelf, type Shelved, type View } from './shelf.js';
import { StoriesView } from './stories-view.js';

const VIEWS: Record<View, { title: string; command: string }> = {
  stories: { title: 'Stories', command: 'edgewise train babi --task 2' },
  graphs: { title: 'Graphs', command: 'edgewise train clevr' },
  automata: { title: 'Automata', command: 'edgewise train automaton' },
};
const NAMES = Object.keys(VIEWS) as View[];

function viewInAddress(): View | undefined {
  return NAMES.find((name) => location.hash === `#${name}`);
}

export function Studio(): JSX.Element {
  const shelf = useShelf();
  const [asked, setAsked] = useState(viewInAddress);
  const [chosen, setChosen] = useState<Partial<Record<View, Shelved>>>({});
  useEffect(() => addEventListener('hashchange', () => setAsked(viewInAddress())), []);
  const current = asked ?? shelf.models[0]?.view ?? 'stories';
  const choose = (entry: Shelved): void => setChosen((others) => ({ ...others, [entry.view]: entry }));

  async function open([file]: File[]): Promise<void> {
    const entry = await shelf.add(file.name, () => file.arrayBuffer());
    if (!entry) return;
    choose(entry);
    location.hash = entry.view;
  }

  const offered = shelf.models.filter(({ view }) => view === current);
  const entryOf = (view: View): Shelved | undefined =>
    chosen[view] ?? shelf.models.find((each) => each.view === view);
  return (
    <>
      <header>
        <h1>Edgewise studio</h1>
        <nav aria-label="Views">
          {NAMES.map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === current ? 'page' : undefined}>
              {VIEWS[name].title}
            </a>
          ))}
        </nav>
        <div class="row">
          {offered.length > 0 && (
            <select
              aria-label="Model"
              value={offered.indexOf(entryOf(current)!)}
              onChange={(event) => choose(offered[event.currentTarget.selectedIndex])}
            >
              {offered.map(({ name }, index) => (
                <option key={index} value={index}>
                  {name}
                </option>
              ))}
            </select>
          )}
          <FilePicker label="Open a model" onPick={open} />
        </div>
      </header>
      <main>
        <Problem error={shelf.problem} />
        <Progress training={shelf.training} />
        {/* Hidden views stay mounted, so that what was typed in them is still there. */}
        {NAMES.map((view) => (
          <section key={view} aria-label={VIEWS[view].title} hidden={view !== current}>
            <Content view={view} entry={entryOf(view)} shelf={shelf} />
          </section>
        ))}
      </main>
    </>
  );
}

function Content({ view, entry, shelf }: { view: View; entry?: Shelved; shelf: Shelf }): JSX.Element {
  // Another model starts from its own sample.
  const key = entry && shelf.models.indexOf(entry);
  if (entry?.view === 'stories') return <StoriesView key={key} model={entry.model} />;
  if (entry?.view === 'graphs') return <GraphsView model={entry.model} served={shelf.graph} />;
  if (entry?.view === 'automata') return <AutomataView key={key} model={entry.model} />;
  if (shelf.busy) return <p class="note">Waiting for a model…</p>;
  return (
    <p class="note">
      This view has no model. Make one with <code>{VIEWS[view].command} --out FILE</code>, then open it above.
    </p>
  );
}

function Progress({ training }: Pick<Shelf, 'training'>): JSX.Element {
  return (
    <div class="row training">
      {training.map(({ name, share, error }) =>
        error === undefined ? (
          <label key={name}>
            Training {name} <progress value={share} />
          </label>
        ) : (
          <Problem key={name} error={`Training ${name} failed: ${error}`} />
        ),
      )}
    </div>
  );
}
