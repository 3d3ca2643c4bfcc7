package io.windrow.engine.streams.align;

import io.windrow.engine.streams.messages.Struct;
import io.windrow.engine.value.Digest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which messages of a topic a source uses, and which value of each.
 *
 * @param field empty for a picture
 * @param names empty to take the value whole
 */
record Selection(
        String topic,
        String field,
        List<String> names,
        @Nullable MessageFilter where) {
    /** The message's value, or null if the message is passed over. */
    @Nullable
    Object valueIn(Struct message) {
        if (where != null && !where.matches(message)) {
            return null;
        }
        Object value = field.isEmpty() ? message : message.at(field);
        if (value == null || Struct.lengthOf(value) == 0) {
            return null;
        }
        if (names.isEmpty()) {
            return value;
        }
        List<String> own = namesIn(message);
        if (own.equals(names) || !own.containsAll(names)) {
            return own.equals(names) ? value : null;
        }
        Object whole = value;
        return names.stream().map(name -> Struct.item(whole, own.indexOf(name))).toList();
    }

    /** The names of the field's elements in a message, from a list beside the field or at the top. Empty if there are none. */
    List<String> namesIn(Struct message) {
        int dot = field.lastIndexOf('.');
        List<String> beside = dot > 0 && message.at(field.substring(0, dot)) instanceof Struct parent
                ? parent.itemNames()
                : List.of();
        List<String> found = beside.isEmpty() ? message.itemNames() : beside;
        return found.size() == Struct.lengthOf(message.at(field)) ? found : List.of();
    }

    Selection withNames(List<String> others) {
        return new Selection(topic, field, others, where);
    }

    /** Equal for selections that give the same values. */
    String identity() {
        return Digest.of(topic, field, Digest.of(names.toArray()), String.valueOf(where));
    }
}
