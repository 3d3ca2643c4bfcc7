import { Autocomplete, Button, Group, Modal, NativeSelect } from '@mantine/core';
import { useState } from 'react';
import { Form } from '@/components/Form';
import { formatCount } from '@/lib/format';
import type { Curation } from './Curating';
import type { Episode } from './Episodes';
import { NumberedChoice } from './NumberedChoice';
import { addedFields, readValue } from './values';
import { labelOf } from './view';

const USUAL_REASONS = ['Task failed', 'Wrong task', 'Bad video', 'Bad signals', 'Person in view', 'Duplicate'];

/** A dialog to exclude or relabel some episodes. In the player, `frame` is the row at the playhead. */
export interface Question {
  sort: 'exclude' | 'relabel';
  targets: Episode[];
  frame?: { order: number; name: string };
}

interface Props {
  curation: Curation;
  question: Question;
  onClose: (isAnswered: boolean) => void;
}

export function EditDialog(props: Props) {
  const { sort, targets } = props.question;
  const object = targets.length === 1 ? targets[0]?.name : formatCount(targets.length, 'episode');
  return (
    <Modal
      opened
      onClose={() => props.onClose(false)}
      title={`${sort === 'exclude' ? 'Exclude' : 'Relabel'} ${object ?? ''}`}
    >
      {sort === 'exclude' ? <ExcludeForm {...props} /> : <RelabelForm {...props} />}
    </Modal>
  );
}

function ExcludeForm({ curation, question, onClose }: Props) {
  const used = [...curation.edits.values()].flatMap(({ exclude }) => exclude?.reason ?? []);

  function exclude(reason: string) {
    curation.exclude(question.targets, reason);
    onClose(true);
  }

  return <NumberedChoice label="Reason" verb="Exclude" choices={[...USUAL_REASONS, ...used]} onChoose={exclude} />;
}

function RelabelForm({ curation, question: { targets, frame }, onClose }: Props) {
  const { rows, episodes } = curation;
  const stored = rows.columns.filter(({ role, type }) => role === 'tensor' || (role === 'list' && type !== 'BLOB'));
  const columns = [...stored, ...addedFields(curation.added)];
  const [column, setColumn] = useState(episodes.table.label_column ?? columns[0]?.name ?? '');
  const only = targets.length === 1 ? targets[0] : undefined;
  const [text, setText] = useState((only && labelOf(episodes, only.index, curation.editsOf(only))) ?? '');
  const [scope, setScope] = useState('');
  const { value, fault } = readValue(
    text,
    columns.find(({ name }) => name === column),
  );
  const given = [...curation.edits.values()].flatMap(({ relabel }) => relabel).filter((edit) => edit.column === column);
  const known = [
    ...(column === episodes.table.label_column ? episodes.table.labels : []),
    ...given.map((edit) => edit.value),
  ];

  function relabel() {
    curation.relabel(targets, { column, value, ...(scope ? { [scope]: frame?.order } : {}) });
    onClose(true);
  }

  return (
    <Form onSubmit={relabel}>
      <Autocomplete
        label="New value"
        autoFocus
        data-autofocus
        limit={6}
        openOnFocus={false}
        data={[...new Set(known.filter((each) => typeof each === 'string'))]}
        value={text}
        onChange={setText}
        onFocus={(event) => event.target.select()}
        error={text !== '' && fault}
      />
      <NativeSelect
        label="Column"
        data={columns.map(({ name }) => name)}
        value={column}
        onChange={(event) => {
          setColumn(event.target.value);
          setText('');
        }}
      />
      {frame !== undefined && (
        <NativeSelect
          label="Frames"
          data={[
            { value: '', label: 'All' },
            { value: 'first', label: `From ${frame.name} on` },
            { value: 'last', label: `Up to ${frame.name}` },
          ]}
          value={scope}
          onChange={(event) => setScope(event.target.value)}
        />
      )}
      <Group justify="end">
        <Button type="submit" disabled={text === '' || fault !== undefined}>
          Relabel
        </Button>
      </Group>
    </Form>
  );
}
