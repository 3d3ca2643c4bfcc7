package io.windrow.engine.windows;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.value.Wording;
import java.util.Map;
import java.util.Set;

/** The names in a spec's {@code columns}, in order. Its per-column settings may name no others. */
record ServedColumns(Set<String> names) {
    /** The members of a map from column to setting, without those that are noted as faults. */
    Map<String, SpecNode> settings(SpecNode map) {
        Map<String, SpecNode> settings = map.members();
        settings.entrySet().removeIf(setting -> !includes(setting.getKey(), setting.getValue()));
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
