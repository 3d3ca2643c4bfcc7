import { TextInput, type TextInputProps } from '@mantine/core';
import { useEffect, useRef, useState } from 'react';
import { errorAt, isWithin, type FieldError } from '@/api/client';
import { asObject, pointerOf, sameJson, valueAt, type JsonObject } from '@/lib/json';
import { format, parse, type Codec } from './codecs';
import { withField } from './windows/spec';

/** A spec being edited, with what the server found wrong with it. */
export interface Editing {
  spec: JsonObject;
  errors: FieldError[];
  onChange: (spec: JsonObject) => void;
}

export function specError({ errors }: Editing, path: string[]) {
  return errorAt(errors, pointerOf(['spec', ...path]));
}

/** The editing as it is now, for a change that waits for the server. */
export function useLatest(editing: Editing) {
  const latest = useRef(editing);
  useEffect(() => {
    latest.current = editing;
  });
  return latest;
}

/** Lets fields edit one item of a list in a spec, or with no index one object, as if that were the whole spec. */
export function itemEditing(
  { spec, errors }: Editing,
  path: string[],
  index: number | undefined,
  onChange: Editing['onChange'],
): Editing {
  const pointer = pointerOf(['spec', ...path, ...(index === undefined ? [] : [String(index)])]);
  return {
    spec: asObject([valueAt(spec, path)].flat()[index ?? 0]),
    errors: errors
      .filter((error) => isWithin(error.pointer, pointer))
      .map((error) => ({ ...error, pointer: `/spec${error.pointer.slice(pointer.length)}` })),
    onChange,
  };
}

interface Props extends TextInputProps {
  editing: Editing;
  path: string[];
  codec: Codec;
}

export function SpecInput({ editing, path, codec, ...input }: Props) {
  const value = valueAt(editing.spec, path);
  const [typed, setTyped] = useState<string>();
  // Keep showing the text as the user typed it, for as long as it parses to the spec's value.
  const text = typed !== undefined && sameJson(parse(codec, typed), value) ? typed : format(codec, value);
  const refusal = specError(editing, path);
  return (
    <TextInput
      size="xs"
      spellCheck={false}
      autoComplete="off"
      {...input}
      value={text}
      error={refusal && typeof value === 'string' ? (codec.hint ?? refusal) : refusal}
      onChange={(event) => {
        setTyped(event.target.value);
        editing.onChange(withField(editing.spec, path, parse(codec, event.target.value)));
      }}
    />
  );
}
