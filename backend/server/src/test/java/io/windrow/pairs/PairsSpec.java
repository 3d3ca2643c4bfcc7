package io.windrow.pairs;

import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.Range;
import io.windrow.engine.spec.TableQuery;
import org.jspecify.annotations.Nullable;

@Doc("Kind `pairs`. A sample is a row's value, and that of a later row.")
public record PairsSpec(
        TableQuery query,
        String column,

        @Doc("How many rows later; by default 1") @Nullable @Range(min = 1)
        Integer distance) {}
