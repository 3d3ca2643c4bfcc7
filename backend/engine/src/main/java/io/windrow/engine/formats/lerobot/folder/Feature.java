package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.table.Column;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A feature as {@code info.json} declares it.
 *
 * @param shape {@link Column#RAGGED} where a length is left open; empty if none is given
 */
public record Feature(String name, Column.Content content, List<Integer> shape, JsonNode declaration) {
    static Feature of(String name, JsonNode declaration) {
        Column.Content content = switch (declaration.path("dtype").asString("")) {
            case "video" -> Column.Content.VIDEO;
            case "image" -> Column.Content.IMAGE;
            default -> Column.Content.VALUE;
        };
        List<Integer> shape = declaration
                .path("shape")
                .valueStream()
                .map(length -> length.canConvertToInt() && length.intValue() >= 0 ? length.intValue() : Column.RAGGED)
                .toList();
        return new Feature(name, content, shape, declaration);
    }
}
