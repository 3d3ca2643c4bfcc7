package io.windrow.engine.windows;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.value.Wording;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names in a spec's {@code columns}, in order. Its per-column settings may name no others. */
record ServedColumns(Set<String> names) {
    /** The settings that name one of these columns. Each of the others is noted as a fault. */
    <T> Map<String, T> settings(@Nullable Map<String, T> byColumn, SpecNode at) {
        Map<String, T> settings = new LinkedHashMap<>(SpecRecords.orEmpty(byColumn));
        settings.keySet().removeIf(name -> !includes(name, at.field(name)));
        return settings;
    }

    boolean includes(String name, SpecNode field) {
        if (!names.contains(name)) {
            field.reject("names '%s', which is not among columns. Add it there, or choose from %s."
                    .formatted(Wording.brief(name), Wording.names(names)));
        }
        return names.contains(name);
    }
}
