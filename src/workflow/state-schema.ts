import * as z from 'zod';
import { QUESTION_REASONS } from '../gap/question.ts';
import { parseStored } from '../project/stored.ts';
import { PHASES } from './phase.ts';

const FORMAT_VERSION = 1;

const matchRate = z.number().nullable();

const faultSchema = z.object({ id: z.string(), message: z.string() });

export const questionSchema = z.object({
  call: z.string(),
  results: z.array(z.string()).describe('What the samples give. The first is what the code gives.'),
  reason: z.enum(QUESTION_REASONS),
  doubt: z.number().optional().describe('How likely the answer is to show a fault, from 0 to 1. A rough guess.'),
  item: z.string().describe("The id of the function's item."),
});

const stateSchema = z.object({
  version: z.literal(FORMAT_VERSION),
  /** The last phase that ran. */
  phase: z.enum(PHASES),
  workflow: z.string().optional(),
  measured: z
    .object({
      at: z.string(),
      matchRate,
      passed: z.boolean(),
      /** Only proof is missing: it is built, or its design is requirements alone. */
      unproven: z.boolean().optional(),
      /** A question waits for the author. */
      asks: z.boolean().optional(),
      fingerprint: z.string(),
    })
    .optional(),
  /** What the design claimed when building began, so that nobody passes unseen by trimming it. */
  claims: z
    .array(z.object({ id: z.string(), name: z.string(), waived: z.boolean(), amended: z.boolean().optional() }))
    .optional(),
  /** For what the design says must change, a digest of its code when building began. */
  starts: z.record(z.string(), z.string()).optional(),
  attempts: z
    .array(
      z.object({
        at: z.string(),
        from: matchRate,
        matchRate,
        kept: z.boolean(),
        reasons: z.array(z.string()),
        files: z.array(z.string()),
      }),
    )
    .default([]),
  written: z
    .array(
      z.object({
        name: z.string(),
        file: z.string(),
        assertions: z.number(),
        rewritten: z.boolean().optional(),
        questions: z.array(questionSchema).optional(),
        rivals: z.array(z.string()).optional(),
      }),
    )
    .default([]),
  answered: z.array(z.object({ call: z.string(), either: z.boolean().optional() })).optional(),
  agentTests: z.array(z.string()).default([]),
  /** The faults of manual work that `pdca accept` let through. */
  accepted: z.array(faultSchema.extend({ at: z.string(), by: z.string().optional() })).optional(),
});

export type FeatureState = z.output<typeof stateSchema>;

/** What a manual agent did that no agent may. Its `id` stays for as long as the same thing is wrong. */
export type EditFault = z.output<typeof faultSchema>;

export function initialState(phase: FeatureState['phase']): FeatureState {
  return { version: FORMAT_VERSION, phase, attempts: [], written: [], agentTests: [] };
}

export function parseState(text: string, path: string): FeatureState {
  const hint = 'Mend it, or delete it: only its history is lost, as the documents tell the phase.';
  return parseStored(text, stateSchema, { path, version: FORMAT_VERSION, holds: "a feature's state", hint });
}
