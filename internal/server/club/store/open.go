package store

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

//go:embed migrations
var migrations embed.FS

const (
	fileName       = "club.db"
	versionTable   = "club_migrations"
	maxConnections = 8
	connectTimeout = 5 * time.Second
	migrationLock  = 0x686967686c6f77 // any number that no other program uses
)

// ErrUnwritable matches, by [errors.Is], the error for a file that cannot be made or written.
var ErrUnwritable = errors.New("cannot write the club's file")

// FileIn returns where a data directory has its club.
func FileIn(dataDir string) string { return filepath.Join(dataDir, fileName) }

// IsPostgres reports whether an address is PostgreSQL's, and not a file's.
func IsPostgres(address string) bool {
	scheme, _, _ := strings.Cut(strings.ToLower(address), "://")
	return strings.Contains(address, "://") && (scheme == "postgres" || scheme == "postgresql")
}

// CheckAddress refuses what is neither. Like every error here, it repeats no password.
func CheckAddress(address string) error {
	if IsPostgres(address) {
		_, err := parsePostgres(address)
		return err
	}
	if strings.Contains(address, "://") || strings.Contains(address, "@") && strings.Contains(address, ":") || strings.Contains(address, "password=") {
		return hint.With(errors.New("that is no address of PostgreSQL"), addressAdvice)
	}
	return nil
}

const addressAdvice = "write postgres://USER:PASSWORD@HOST/NAME, with a password's signs percent-encoded; or name a file, for SQLite"

func parsePostgres(address string) (*pgx.ConnConfig, error) {
	scheme, rest, _ := strings.Cut(address, "://")
	config, err := pgx.ParseConfig(strings.ToLower(scheme) + "://" + rest)
	if err != nil {
		return nil, hint.With(errors.New("the address of PostgreSQL is malformed, or names a file that cannot be read"), addressAdvice)
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	return config, nil
}

// Open opens the club at a postgres:// address or in a file, which it makes if need be,
// and brings it up to this release. One from a later release is refused untouched.
func Open(ctx context.Context, address string) (*DB, error) {
	if err := CheckAddress(address); err != nil {
		return nil, err
	}
	db := &DB{postgres: IsPostgres(address), writer: make(chan struct{}, 1)}
	open := db.openFile
	if db.postgres {
		open = db.openPostgres
	}
	if err := open(ctx, address); err != nil {
		if db.sql != nil {
			db.Close()
		}
		return nil, err
	}
	db.sql.SetMaxOpenConns(maxConnections)
	db.sql.SetMaxIdleConns(maxConnections)
	db.sql.SetConnMaxIdleTime(time.Minute)
	return db, nil
}

// OpenExisting is like [Open], but makes no file.
func OpenExisting(ctx context.Context, address string) (*DB, error) {
	if _, err := os.Stat(address); errors.Is(err, fs.ErrNotExist) && !IsPostgres(address) && CheckAddress(address) == nil {
		return nil, hint.With(fmt.Errorf("there is no club at %s", address), "give the --data-dir or --database that the server has")
	}
	return Open(ctx, address)
}

func (db *DB) openPostgres(ctx context.Context, address string) error {
	config, err := parsePostgres(address)
	if err != nil {
		return err
	}
	db.sql = stdlib.OpenDB(*config)
	guard, err := db.sql.BeginTx(ctx, nil)
	if err != nil {
		return hint.With(fmt.Errorf("cannot reach PostgreSQL: %s", strings.Join(strings.Fields(err.Error()), " ")),
			"check that it is running, and the address, user, password and database")
	}
	defer func() { _ = guard.Rollback() }()
	if _, err := guard.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(migrationLock)); err != nil { // nodes may start together
		return err
	}
	return db.migrate(ctx, goose.DialectPostgres)
}

func (db *DB) openFile(ctx context.Context, path string) (err error) {
	if path, err = filepath.Abs(path); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), touch(path), touch(lock.Path()), lock.Lock()); err != nil {
		return unwritable(err)
	}
	defer func() { _ = lock.Close() }()
	if db.sql, err = sql.Open("sqlite", fileAddress(path)); err != nil {
		return err
	}
	if err = db.migrate(ctx, goose.DialectSQLite3); err == nil {
		_, err = db.sql.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
	}
	switch refused, _ := errors.AsType[*sqlite.Error](err); {
	case err == nil:
		return nil
	case refused != nil && slices.Contains(diskFaults, refused.Code()&0xff):
		return unwritable(fmt.Errorf("%s: %w", path, err))
	}
	return hint.With(fmt.Errorf("%s: %w", path, err), "%s", cmp.Or(hint.Of(err), `if it is damaged, move it away and run "highlow club restore"`))
}

var diskFaults = []int{codes.SQLITE_PERM, codes.SQLITE_READONLY, codes.SQLITE_IOERR, codes.SQLITE_FULL, codes.SQLITE_CANTOPEN}

func unwritable(err error) error {
	return hint.With(fmt.Errorf("%w: %w", ErrUnwritable, err), "make room, or name a data directory that you can write to")
}

// MayBeMembersOnly reports whether to do without a file that cannot be written might
// let in those whom its host keeps out.
func MayBeMembersOnly(ctx context.Context, path string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return false
	}
	path, _ = filepath.Abs(path) // or it is not found
	db, err := sql.Open("sqlite", fileAddress(path)+"&immutable=1")
	if err != nil {
		return true
	}
	defer func() { _ = db.Close() }()
	var is bool
	return db.QueryRowContext(ctx, `SELECT members_only FROM club`).Scan(&is) != nil || is
}

// touch makes the file for its owner alone, which SQLite's own files then copy. It must
// not open one that exists: to close that would drop this process's locks on it.
func touch(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return cmp.Or(giveToFolderOwner(file), file.Close())
}

func fileAddress(path string) string {
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return u.String() + "?_txlock=immediate&_pragma=busy_timeout(15000)&_pragma=synchronous(full)&_pragma=foreign_keys(1)" +
		"&_pragma=trusted_schema(0)&_pragma=secure_delete(fast)&_pragma=journal_size_limit(16777216)"
}

func (db *DB) migrate(ctx context.Context, dialect goose.Dialect) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db.sql, files, goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	has, knows, err := provider.GetVersions(ctx)
	if err == nil && has > knows {
		return hint.With(fmt.Errorf("the club's database has version %d, from a newer highlow, and this one knows up to %d", has, knows),
			"upgrade highlow; the database has not been changed")
	}
	if err == nil && has < knows {
		_, err = provider.Up(ctx)
	}
	return err
}
