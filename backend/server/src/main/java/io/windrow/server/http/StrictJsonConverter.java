package io.windrow.server.http;

import io.windrow.server.settings.Limits;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Reads request bodies. Stored JSON is read more leniently, so that an older server can read a newer one's. */
final class StrictJsonConverter extends JacksonJsonHttpMessageConverter {
    private final JsonMapper json;
    private final Limits limits;

    StrictJsonConverter(JsonMapper json, Limits limits) {
        super(json);
        this.json = json;
        this.limits = limits;
    }

    @Override
    public Object read(ResolvableType type, HttpInputMessage message, @Nullable Map<String, Object> hints)
            throws IOException {
        byte[] body = RequestBodies.read(message.getBody(), message.getHeaders().getContentLength(), limits);
        JsonSyntax.check(json, body, limits);
        Object value;
        try {
            value = json.readerFor(json.constructType(type.getType()))
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(body);
        } catch (JacksonException e) {
            throw BindingFailures.explain(e, json.readTree(body));
        }
        return RequiredFields.check(value);
    }
}
