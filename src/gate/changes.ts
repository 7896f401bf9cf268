import type { Item, Measurement } from '../gap/verdict.ts';
import { cachedReading } from '../project/cached-reading.ts';
import { historyOf } from '../project/history.ts';
import type { Tree } from '../project/tree.ts';
import { stopStoring } from '../system/cache/cache.ts';
import type { FeatureState } from '../workflow/state.ts';

const isMetLiteral = ({ kind, status }: Item) => kind === 'literal' && status === 'met';
const isChange = ({ kind }: Item) => kind === 'change';

/** What asks git is loaded only for a design that says that something must change, or that declares nothing. */
export async function withChangesRuled(
  measurement: Measurement,
  { root, tree, base }: { root: string; tree: Tree; base?: string },
  state: FeatureState | undefined,
): Promise<Measurement> {
  const { items, claims } = measurement;
  const isFinished = claims.some((claim) => claim.kind === 'file' && claim.finishedIn);
  if (!items.some(isMetLiteral) && !items.some(isChange) && !isFinished) return measurement;
  const history = historyOf(root);

  async function rule(recorded: Tree): Promise<Item[]> {
    let ruled = measurement;
    if (items.some(isMetLiteral)) ruled = (await import('./telling-literals.ts')).withTellingLiterals(ruled, root);
    if (items.some(isChange)) {
      ruled = await (await import('./must-change.ts')).withChanges(
        ruled,
        { root, tree: recorded, base },
        state?.starts,
      );
    }
    if (isFinished) ruled = (await import('./touched-files.ts')).withTouchedFiles(ruled, root, recorded);
    // Someone committed meanwhile.
    if (historyOf(root) !== history) stopStoring();
    return ruled.items;
  }

  const inputs = ['changes', history, base, measurement, state?.starts];
  return { ...measurement, items: await (history === undefined ? rule(tree) : cachedReading(tree, inputs, rule)) };
}
