import { bareName } from '../code/graph/fact.ts';
import { graphOf } from '../code/graph/graph.ts';
import { type Claim, isDeclarationClaim } from '../design/claim.ts';
import type { Tree } from '../project/tree.ts';
import { pause } from '../system/pause.ts';
import { Layout } from './layout.ts';
import { type LoadedDesign, loadDesign } from './load-design.ts';
import { Finder } from './matching/finder.ts';
import { toMeasurement } from './measurement.ts';
import { ruleOn } from './rules/index.ts';
import { rarestWordOf } from './rules/literals.ts';
import type { Ruling } from './ruling.ts';
import { Survey } from './survey.ts';
import type { DesignSource, Measurement } from './verdict.ts';

export interface MeasureOptions {
  signal?: AbortSignal;
}

/**
 * Measures designs against the code in `tree`. The result is cached, so it must be plain data that depends on
 * nothing but `tree` and `sources`: not on the disk, git, the environment or the clock.
 */
export async function measure(
  tree: Tree,
  sources: readonly DesignSource[],
  { signal }: MeasureOptions = {},
): Promise<Measurement[]> {
  const designs: LoadedDesign[] = [];
  for (const source of sources) {
    await pause(signal);
    designs.push(await loadDesign(tree, source));
  }
  const claims = designs.flatMap((design) => design.claims);
  const graph = graphOf(tree, signal);
  for (const words of namesToSeek(claims)) graph.index.willSeek(words);
  const layout = new Layout(graph.files);

  const measurements: Measurement[] = [];
  for (const design of designs) {
    const survey = new Survey(design.claims, design.source.design, graph, layout);
    const context = { design, allClaims: claims, survey, finder: new Finder(design, survey) };
    const rulings: Ruling[] = [];
    for (const claim of design.claims) {
      await pause(signal);
      rulings.push(await ruleOn(claim, context));
    }
    measurements.push(await toMeasurement(design, rulings, context));
  }
  return measurements;
}

/** The names of members, such as `id`, are everywhere and seldom have to be sought, so they are kept apart. */
function namesToSeek(claims: Claim[]): string[][] {
  const declarations = claims.filter(isDeclarationClaim).map(({ declaration }) => declaration);
  const outer = declarations.map(({ name, owner }) => owner ?? name);
  const members = declarations.flatMap(({ name, owner }) => (owner ? name : []));
  const variables = claims.flatMap(({ kind, name }) => (kind === 'env' ? name : []));
  const literals = claims.flatMap((claim) => (claim.kind === 'literal' ? rarestWordOf(claim) : []));
  return [outer, members, variables, literals].map((names) => names.map(bareName));
}
