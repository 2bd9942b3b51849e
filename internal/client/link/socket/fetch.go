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
	response, err = r.Request(ctx, method, path, nil, post, nil)
	if response != nil {
		body, _ = io.ReadAll(response.Body) // from memory
		response.Body = io.NopCloser(bytes.NewReader(body))
	}
	return response, body, err
}

// Request is [Route.Fetch] for any method, with more headers. If read is set, it takes the
// body of a 200, of any length.
func (r Route) Request(ctx context.Context, method, path string, header http.Header, json []byte, read func(io.Reader) error) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, r.Page()+"/"+path, bytes.NewReader(json))
	if err != nil {
		return nil, err
	}
	maps.Copy(request.Header, r.Header())
	if maps.Copy(request.Header, header); json != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	transport := http.Transport{DialContext: r.DialContext, DisableKeepAlives: true, ForceAttemptHTTP2: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	var kept []byte
	if read != nil && response.StatusCode == http.StatusOK {
		err = read(response.Body)
	} else {
		kept, err = io.ReadAll(io.LimitReader(response.Body, maxBody))
	}
	if _ = response.Body.Close(); err != nil {
		return nil, err
	}
	if response.Body = io.NopCloser(bytes.NewReader(kept)); response.StatusCode != http.StatusOK {
		err = StatusError(response.StatusCode)
	}
	return response, err
}
