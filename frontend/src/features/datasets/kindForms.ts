import type { ComponentType } from 'react';
import type { FieldError, Schemas } from '@/api/client';
import type { JsonObject } from '@/lib/json';
import { isShownInMixtureForm, MixtureForm } from './mixture/MixtureForm';
import { isShownInSequencesForm, SequencesForm } from './sequences/SequencesForm';
import type { Editing } from './SpecInput';
import { isShownInTemporalForm, TemporalForm } from './temporal/TemporalForm';
import type { TableColumn } from './windows/ColumnFields';
import { isShownInForm, WindowsForm } from './windows/WindowsForm';

interface KindForm {
  Form: ComponentType<{
    editing: Editing;
    tables: string[];
    columns: TableColumn[];
    table: Schemas['Table'] | undefined;
  }>;
  /** Whether the form shows this error beside a field. The others are listed below it. */
  isShown: (error: FieldError, spec: JsonObject, columns: TableColumn[]) => boolean;
  /** What to do first, for a kind whose spec does not start with a `query`. */
  firstStep?: string;
  /** The fields without which a preview is not worth asking for. */
  needs?: string[];
  /** Whether it can make rows out of a table of streams. */
  aligns?: boolean;
}

/** The form of each kind's spec. A kind that has none is edited as JSON. */
export const KIND_FORMS: Record<string, KindForm | undefined> = {
  windows: { Form: WindowsForm, isShown: isShownInForm, aligns: true },
  sequences: { Form: SequencesForm, isShown: isShownInSequencesForm },
  temporal: {
    Form: TemporalForm,
    isShown: isShownInTemporalForm,
    firstStep: 'Choose tables, an entity and anchors',
    needs: ['entity', 'anchors'],
  },
  mixture: { Form: MixtureForm, isShown: isShownInMixtureForm, firstStep: 'Add a part' },
};
