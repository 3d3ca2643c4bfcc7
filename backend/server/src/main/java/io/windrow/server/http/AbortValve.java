package io.windrow.server.http;

import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.coyote.ActionCode;

/** Lets a request drop its connection without ending its body, which the Servlet API cannot do. */
final class AbortValve extends ValveBase {
    private static final String ATTRIBUTE = AbortValve.class.getName();

    AbortValve() {
        super(true);
    }

    static void abort(ServletRequest request) {
        if (request.getAttribute(ATTRIBUTE) instanceof Response response) {
            response.getCoyoteResponse().action(ActionCode.CLOSE_NOW, null);
        }
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        request.setAttribute(ATTRIBUTE, response);
        getNext().invoke(request, response);
    }
}
