package io.windrow.server.http;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

record PagingResolver(int largestPage) implements HandlerMethodArgumentResolver {
    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Paging.class;
    }

    @Override
    public Paging resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        String cursor = request.getParameter("cursor");
        return new Paging(limit(request.getParameter("limit")), cursor == null || cursor.isEmpty() ? null : cursor);
    }

    private int limit(@Nullable String text) {
        if (text == null) {
            return Math.min(Paging.DEFAULT_LIMIT, largestPage);
        }
        boolean isInteger = text.matches("-?\\d{1,18}");
        long limit = isInteger ? Long.parseLong(text) : 0;
        if (limit < 1 || limit > largestPage) {
            throw new WindrowException(
                    isInteger ? ErrorCode.INVALID_REQUEST : ErrorCode.MALFORMED_REQUEST,
                    "Parameter 'limit' is '%s'. Use an integer from 1 to %d (windrow.limits.page-size)."
                            .formatted(text, largestPage));
        }
        return (int) limit;
    }
}
