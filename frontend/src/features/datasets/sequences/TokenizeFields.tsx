import { Button, FileButton, Group } from '@mantine/core';
import { useAction } from '@/api/action';
import { Failure } from '@/components/Failure';
import { asObject, withValue } from '@/lib/json';
import { storeTokenizer } from '../api';
import { codecs } from '../codecs';
import { SpecInput, type Editing } from '../SpecInput';
import { NamesInput } from './NamesInput';

export function TokenizeFields({ editing, names }: { editing: Editing; names: string[] }) {
  const { spec, onChange } = editing;
  const store = useAction({
    mutationFn: storeTokenizer,
    onSuccess: ({ reference }) => onChange(withValue(spec, ['tokenize', 'tokenizer'], reference)),
  });
  return (
    <>
      <NamesInput
        label="Tokenize"
        placeholder="No columns"
        editing={editing}
        path={['tokenize', 'columns']}
        names={names}
        onChange={(columns) =>
          onChange(
            withValue(
              spec,
              ['tokenize'],
              columns.length > 0 ? { tokenizer: 'bytes', ...asObject(spec.tokenize), columns } : undefined,
            ),
          )
        }
      />
      {spec.tokenize !== undefined && (
        <Group align="start" gap="xs" wrap="nowrap">
          <SpecInput
            flex={1}
            label="Tokenizer"
            description="bytes, a tokenizer.json on the server, or hf://models/owner/name"
            editing={editing}
            path={['tokenize', 'tokenizer']}
            codec={codecs.text}
          />
          <FileButton
            accept=".json"
            inputProps={{ 'aria-label': 'Tokenizer file' }}
            onChange={(file) => file && store.mutate(file)}
          >
            {(props) => (
              <Button size="xs" mt={25} variant="default" loading={store.isPending} {...props}>
                Upload
              </Button>
            )}
          </FileButton>
        </Group>
      )}
      <Failure title="Could not store the tokenizer" error={store.error} />
    </>
  );
}
