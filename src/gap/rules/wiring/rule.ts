import { OwnCode } from '../../../code/own-code.ts';
import type { Claim } from '../../../design/claim.ts';
import { isWiringClaim, type WiringClaim } from '../../../design/claims/wiring/claim.ts';
import type { Ruling } from '../../ruling.ts';
import type { RuleContext } from '../rule.ts';
import { ruleOnDependency } from './dependencies.ts';
import { doubtAboutDeployed, unlessDeployed } from './deployed.ts';
import { doubtAbout, doubtAboutPrefix } from './doubts.ts';
import { ruleOnEndpoint } from './endpoints.ts';
import { ruleOnEnv } from './env.ts';
import { ProjectWiring } from './project-wiring.ts';
import { ruleOnResponse } from './responses.ts';
import { ruleOnSchemaClaim } from './schema.ts';
import { doubtAboutTable } from './schema-doubts.ts';

export async function ruleOnWiring(claim: WiringClaim, context: RuleContext): Promise<Ruling> {
  const wiring = wiringFor(context);
  const { code } = wiring;
  const { claims } = context.design;
  switch (claim.kind) {
    case 'endpoint': {
      const { frameworks } = await wiring.routes();
      const routes = await wiring.routesNear(claim);
      const doubt = () =>
        doubtAboutPrefix(claim, routes, context.design) ??
        doubtAbout(claim, frameworks, code) ??
        doubtAboutDeployed(claim, code);
      return ruleOnEndpoint(claim, routes, doubt);
    }
    case 'response':
      return ruleOnResponse(claim, await wiring.routesNear(claim.endpoint), code);
    case 'env':
      return unlessDeployed(ruleOnEnv(claim, await wiring.reads(), code), claim, code);
    case 'dependency':
      return unlessDeployed(ruleOnDependency(claim, await wiring.manifests()), claim, code);
    default: {
      const schema = await wiring.schema();
      const cause = claims.find((each) => each.kind === 'table' && each.table === claim.table)?.id;
      return ruleOnSchemaClaim(claim, schema, cause, () => doubtAboutTable(claim, cause !== undefined, schema, code));
    }
  }
}

/** A search finds only what its claims ask for, so it serves one measuring. */
const byClaims = new WeakMap<readonly Claim[], Map<string, ProjectWiring>>();

/** Designs that see the same files share one search of them. */
function wiringFor({ survey, allClaims }: RuleContext): ProjectWiring {
  const byScope = byClaims.get(allClaims) ?? new Map<string, ProjectWiring>();
  const wiring =
    byScope.get(survey.scope) ??
    new ProjectWiring(new OwnCode(survey.graph, survey.index), allClaims.filter(isWiringClaim));
  byClaims.set(allClaims, byScope.set(survey.scope, wiring));
  return wiring;
}
