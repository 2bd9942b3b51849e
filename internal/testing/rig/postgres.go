package rig

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
)

// A Postgres is a real server on loopback, which ends with its test.
type Postgres struct {
	t         testing.TB
	bin, dir  string
	port      int
	process   *Process
	databases atomic.Int64
}

// SharedDir returns a directory that another user could be given, unlike [testing.TB.TempDir].
func SharedDir(t testing.TB) string {
	dir, err := os.MkdirTemp("", "highlow-test-")
	Check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// SmallDisk returns a directory on a disk of its own.
func SmallDisk(t testing.TB, mebibytes int) string {
	dir := SharedDir(t)
	unmount, err := mountSmall(dir, mebibytes)
	Need(t, "root on Linux, to mount a small disk", err)
	t.Cleanup(unmount)
	return dir
}

// FillDisk leaves no room on a small disk, until it is freed.
func FillDisk(t testing.TB, dir string) (free func()) {
	file, err := os.Create(filepath.Join(dir, "filler"))
	Check(t, err)
	for block := make([]byte, 64<<10); err == nil; {
		_, err = file.Write(block)
	}
	_ = file.Close()
	return func() { Check(t, os.Remove(file.Name())) }
}

// StartPostgres keeps its data below dir.
func StartPostgres(t testing.TB, dir string) *Postgres {
	t.Helper()
	initdb, err := exec.LookPath("initdb")
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); err != nil && len(found) > 0 { // as Debian has it
		initdb, err = found[len(found)-1], nil
	}
	Need(t, "PostgreSQL", err)
	pg := &Postgres{t: t, bin: filepath.Dir(initdb), dir: dir}
	pg.run("initdb", "--no-sync", "--no-locale", "--encoding=UTF8", "--auth=trust", "--username=highlow", "data").Wait(0)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	Check(t, err)
	pg.port = free.Addr().(*net.TCPAddr).Port
	Check(t, free.Close())
	pg.Start()
	return pg
}

func (pg *Postgres) run(program string, args ...string) *Process {
	cmd := exec.Command(filepath.Join(pg.bin, program), args...)
	cmd.Dir = pg.dir
	Check(pg.t, unprivileged(cmd, pg.dir))
	return Run(pg.t, cmd)
}

// Start starts it again after a crash.
func (pg *Postgres) Start() {
	p := pg.run("postgres", "-D", "data", "-h", "127.0.0.1", "-p", strconv.Itoa(pg.port), "-k", "", "-c", "lc_messages=C")
	pg.process = p
	pg.t.Cleanup(func() { crash(p) })
	p.Await(&p.Stderr, "ready to accept connections")
}

// Crash ends all its processes at once, with no checkpoint.
func (pg *Postgres) Crash() { crash(pg.process) }

func crash(p *Process) {
	_ = p.cmd.Process.Signal(syscall.SIGQUIT) // it may have ended
	<-p.exited
}

func (pg *Postgres) url(database string) string {
	return fmt.Sprintf("postgres://highlow:hunter2@127.0.0.1:%d/%s?sslmode=disable", pg.port, database)
}

// Database returns the address of a new, empty one.
func (pg *Postgres) Database(t testing.TB) string {
	t.Helper()
	name := fmt.Sprint("club", pg.databases.Add(1))
	conn, err := pgx.Connect(t.Context(), pg.url("postgres"))
	Check(t, err)
	defer func() { _ = conn.Close(t.Context()) }()
	_, err = conn.Exec(t.Context(), "CREATE DATABASE "+name)
	Check(t, err)
	return pg.url(name)
}

// WithEitherDatabase runs a test on SQLite and on PostgreSQL. Fresh gives the address of an empty one.
func WithEitherDatabase(t *testing.T, test func(t *testing.T, fresh func(testing.TB) string)) {
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, func(t testing.TB) string { return filepath.Join(t.TempDir(), "club.db") })
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		test(t, StartPostgres(t, SharedDir(t)).Database)
	})
}
