import { useCallback } from 'react';
import type { SampleSource } from '@/features/samples/api';
import { SampleViewer } from '@/features/samples/SampleViewer';
import { useTable } from '@/features/tables/api';
import { dimensionNames } from '@/features/tables/dimensionNames';

/** Samples, with the names that their table gives to each dimension. */
export function TableSamples({ source }: { source: SampleSource }) {
  const features = useTable(source.sources[0]?.table).data?.features;
  const names = useCallback((column: string) => dimensionNames(features, column), [features]);
  return <SampleViewer source={source} dimensionNames={names} />;
}
