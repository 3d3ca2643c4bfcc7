package io.windrow.engine.spec;

import org.jspecify.annotations.Nullable;

/** The {@code query} of a spec, as it is written. {@link Query} is what it means once its snapshot is settled. */
@Doc("The rows that a dataset is made of. Without snapshot or tag, those of the latest snapshot when it is pinned.")
public record TableQuery(
        @Doc("database.name") String table,
        @Nullable String branch,
        @Nullable @Range(min = 1) Long snapshot,
        @Nullable String tag,
        @Doc("A SQL condition") @Nullable String where,
        @Nullable @Range(min = 0) Long limit) {}
