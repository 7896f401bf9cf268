// A gateway, a container or a CI job may hold a route, a variable or a tool that no code of the project does.

import type { OwnCode } from '../../../code/own-code.ts';
import { isBaseSegment, isLiteral, segmentsOf } from '../../../code/routes/path.ts';
import type { DependencyClaim, EndpointClaim, EnvClaim } from '../../../design/claims/wiring/claim.ts';
import { either, escapePattern } from '../../../system/patterns.ts';
import type { Reason } from '../../reasons.ts';
import { type Ruling, unverified } from '../../ruling.ts';

const DEPLOYS = either([
  /\.(?:tf|bicep|conf|sh)$|(?:^|\/)(?:Dockerfile[\w.-]*|Caddyfile|Makefile|vercel\.json|firebase\.json|(?:netlify|wrangler)\.toml)$/,
  /(?:^|\/)(?:[\w.-]*compose[\w.-]*|serverless|template|\.gitlab-ci|\.github\/workflows\/[^/]+)\.ya?ml$/,
]);
const ROUTES_REQUESTS = /aws_api_?gateway|\bhttp(?:Api)?:|\bType: (?:Http)?Api\b|"rewrites"|\[\[redirects\]\]/;
const COMMENT = /^\s*(?:#|\/\/).*/gm;

type Deployable = EndpointClaim | EnvClaim | DependencyClaim;

export function unlessDeployed(ruling: Ruling, claim: Deployable, code: OwnCode): Ruling {
  const doubt = ruling.status === 'gap' && ruling.evidence.length === 0 && doubtAboutDeployed(claim, code);
  return doubt ? unverified(doubt) : ruling;
}

export function doubtAboutDeployed(claim: Deployable, code: OwnCode): Reason | undefined {
  const spellings = spellingsOf(claim);
  const files = claim.kind === 'endpoint' ? code.files(DEPLOYS, ROUTES_REQUESTS) : code.files(DEPLOYS);
  const file = files.find((path) => {
    const text = code.text(path).replace(COMMENT, '');
    return spellings.length > 0 && spellings.every((spelling) => spelling.test(text));
  });
  return file ? { code: 'deployed', file } : undefined;
}

function spellingsOf(claim: Deployable): RegExp[] {
  if (claim.kind === 'endpoint')
    return segmentsOf(claim.path)
      .filter((segment) => isLiteral(segment) && !isBaseSegment(segment))
      .map((word) => new RegExp(`["/]${escapePattern(word)}(?![\\w-])`));
  const name = escapePattern(claim.name);
  // `PORT: ${PORT}` only hands a variable on, maybe to code that should read it.
  if (claim.kind === 'env') return [new RegExp(`(?<!\\b${name}[:=] ?["']?)\\$\\{?${name}\\b`)];
  return [new RegExp(`\\b(?:install|add)\\b(?:.|\\\\\\n){0,500}?[ "']${name}(?![\\w-])`)];
}
