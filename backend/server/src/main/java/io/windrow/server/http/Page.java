package io.windrow.server.http;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of a list. {@code next} is the cursor of the page after it. */
public record Page<T>(List<T> items, @Nullable String next) {
    public <R> Page<R> map(Function<? super T, R> convert) {
        return new Page<>(items.stream().map(convert).toList(), next);
    }
}
