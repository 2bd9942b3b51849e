package socket

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net/http"
)

const maxBody = 1 << 20

// Fetch gets a path below the route's page or, given JSON, posts that. The response has
// been read into memory, and comes with a [StatusError] unless it is a 200.
func (r Route) Fetch(ctx context.Context, path string, post []byte) (response *http.Response, body []byte, err error) {
	method := http.MethodGet
	if post != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, r.Page()+"/"+path, bytes.NewReader(post))
	if err != nil {
		return nil, nil, err
	}
	if maps.Copy(request.Header, r.Header()); post != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	transport := http.Transport{DialContext: r.DialContext, DisableKeepAlives: true, ForceAttemptHTTP2: true}
	if response, err = transport.RoundTrip(request); err != nil {
		return nil, nil, err
	}
	body, err = io.ReadAll(io.LimitReader(response.Body, maxBody))
	_ = response.Body.Close()
	if err != nil {
		return nil, nil, err
	}
	if response.Body = io.NopCloser(bytes.NewReader(body)); response.StatusCode != http.StatusOK {
		err = StatusError(response.StatusCode)
	}
	return response, body, err
}
