package rating

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const (
	epoch = 1_800_000_000
	day   = 24 * 3600
)

// A season is players of known strength, who meet at random.
type season struct {
	*rand.Rand
	Book
	truth []float64
	all   []Result
}

func newSeason(seed uint64, players int, spread float64) *season {
	s := &season{Rand: rand.New(rand.NewPCG(seed, 16))}
	for i := range players {
		s.truth = append(s.truth, spread*(float64(i)/float64(players-1)-0.5))
	}
	return s
}

func (s *season) note(winner, loser int, edge float64) {
	r := Result{int32(winner), int32(loser), int32(1000 * edge), epoch + int64(len(s.all))}
	s.all = append(s.all, r)
	s.Add(r)
}

// play supposes a coach without bias, and with a noise of 0.15.
func (s *season) play(a, b int) {
	chance := 1 / (1 + math.Exp((s.truth[b]-s.truth[a])/perLogit))
	if edge := chance - 0.5 + 0.15*s.NormFloat64(); s.Float64() < chance {
		s.note(a, b, edge)
	} else {
		s.note(b, a, -edge)
	}
}

func (s *season) rounds(n int) *season {
	for range n {
		for pair := range slices.Chunk(s.Perm(len(s.truth)), 2) {
			s.play(pair[0], pair[1])
		}
	}
	return s
}

// rankCorrelation is Spearman's, with the players in their true order. Equals share a rank.
func rankCorrelation(all []Standing, of func(Standing) int32) float64 {
	middle := float64(len(all)-1) / 2
	var together, theirs, true2 float64
	for i, s := range all {
		rank := -0.5 - middle
		for _, other := range all {
			rank += float64(cmp.Compare(of(s), of(other))+1) / 2
		}
		together, theirs, true2 = together+rank*(float64(i)-middle), theirs+rank*rank, true2+math.Pow(float64(i)-middle, 2)
	}
	return together / math.Sqrt(theirs*true2)
}

var matches = flag.Int("matches", 15_000, "for each player in all the seasons of one row")

func TestRatingsFindTheTrueOrderOfAClub(t *testing.T) {
	const slack = 0.02 // for the first row, one season differs from the next by 0.2
	for _, want := range []struct {
		matches       int
		rating, skill float64
	}{{10, 0.50, 0.87}, {30, 0.70, 0.95}, {100, 0.88, 0.99}, {300, 0.95, 1.00}} {
		var rating, skill, within float64
		seasons := float64(*matches / want.matches)
		for seed := range uint64(seasons) {
			s := newSeason(seed, 16, 200).rounds(want.matches)
			all := s.Standings(nil)
			rating += rankCorrelation(all, func(s Standing) int32 { return s.Rating }) / seasons
			skill += rankCorrelation(all, func(s Standing) int32 { return s.Skill }) / seasons
			for i, got := range all {
				if math.Abs(float64(got.Rating-Start)-s.truth[i]) <= 2*float64(got.Error) {
					within += 1.0 / seasons / 16
				}
			}
		}
		t.Logf("%d matches each: rating %.3f, skill %.3f; %.1f%% within two errors", want.matches, rating, skill, 100*within)
		if rating < want.rating-slack || skill < want.skill-slack || within < 0.94 {
			t.Errorf("want %.2f and %.2f, and 95%%", want.rating, want.skill)
		}
	}
}

func TestStandingsDependOnlyOnTheSetOfResults(t *testing.T) {
	for seed := range uint64(100) {
		s := newSeason(seed, 4+2*int(seed%12), 600)
		var live Book
		var kept []Result
		for range 1 + s.IntN(150) {
			pair := s.Perm(len(s.truth))
			r := Result{int32(pair[0]), int32(pair[1]), int32(s.IntN(3000) - 1500), epoch + int64(s.IntN(40))*10*day}
			kept = append(kept, r)
			if live.Add(r); s.IntN(5) == 0 {
				gone := s.IntN(len(kept))
				live.Remove(kept[gone])
				kept = slices.Delete(kept, gone, gone+1)
			}
			if s.IntN(3) == 0 {
				live.Standings(nil)
			}
		}
		// Others would number the players otherwise.
		var fresh Book
		number := s.Perm(len(s.truth))
		for _, i := range s.Perm(len(kept)) {
			r := kept[i]
			r.Winner, r.Loser = int32(number[r.Winner]), int32(number[r.Loser])
			fresh.Add(r)
		}
		want := append(fresh.Standings(nil), slices.Repeat([]Standing{Unrated}, len(number))...)
		for p, got := range live.Standings(nil) {
			if got != want[number[p]] {
				t.Fatalf("seed %d: player %d has %+v, and afresh %+v", seed, p, got, want[number[p]])
			}
		}
	}
}

func TestTenFreshKeysLiftNobody(t *testing.T) {
	const club, keys = 16, 10
	feed := func(s *season, account int) {
		for key := club + 1; key <= club+keys; key++ {
			for range 20 {
				s.note(account, key, 0.5)
			}
		}
	}
	amongThemselves := func(s *season) {
		for a := club + 1; a <= club+keys; a++ {
			for b := club + 1; b < a; b++ {
				s.note(a, b, 0)
			}
		}
	}
	for name, scheme := range map[string]func(s *season){
		"they lose to a new account":     func(s *season) { s.rounds(10); feed(s, club) },
		"they also play each other":      func(s *season) { s.rounds(10); amongThemselves(s); feed(s, club) },
		"they do so before the club has": func(s *season) { amongThemselves(s); feed(s, club); s.rounds(10) },
		"they lose to a member":          func(s *season) { s.rounds(10); amongThemselves(s); feed(s, 0) },
		"they go on for a season after the club's first evening": func(s *season) {
			amongThemselves(s.rounds(10))
			for later := range int64(100) {
				s.Add(Result{club + 1 + int32(later%keys), club, 0, epoch + later*day})
			}
		},
		"each also plays a member": func(s *season) {
			amongThemselves(s.rounds(10))
			for key := range keys {
				s.note(club+1+key, 1+key, 0)
			}
			feed(s, 0)
		},
	} {
		for seed := range uint64(20) {
			s := newSeason(seed, club, 200)
			scheme(s)
			all := s.Standings(nil)
			var honest Book
			for _, r := range s.all {
				if r.Winner < club && r.Loser < club {
					honest.Add(r)
				}
			}
			honest.Add(Result{50, 51, 0, s.today * day}) // results fade by the newest
			want := honest.Standings(nil)
			for p, got := range all {
				if got.Settled != (p < club) || p < club && (got.Rating != want[p].Rating || got.Skill != want[p].Skill) {
					t.Fatalf("%s, seed %d: player %d has %+v", name, seed, p, got)
				}
			}
		}
	}
	alone := newSeason(0, club, 0)
	if feed(alone, club); alone.Standings(nil)[club].Settled {
		t.Error("they settle an account on an empty board")
	}
}

func TestWhichCircleIsTheClub(t *testing.T) {
	var b Book
	meet := func(first, players int32, days ...int64) {
		for _, later := range days {
			for x := range players {
				for y := range x {
					b.Add(Result{first + x, first + y, 0, epoch + later*day})
				}
			}
		}
	}
	want := func(when, settled string, roleOf func(int32) Role) {
		t.Helper()
		var who []int
		for p, s := range b.Standings(roleOf) {
			if s.Settled {
				who = append(who, p)
			}
		}
		if got := fmt.Sprint(who[0], "-", who[len(who)-1], ": ", len(who)); got != settled {
			t.Errorf("%s, settled are %v", when, who)
		}
	}
	from := func(first, last int32, role Role) func(int32) Role {
		return func(p int32) Role { return map[bool]Role{true: role}[p >= first && p <= last] }
	}
	meet(0, 4, 0)
	meet(4, 6, 1, 8, 15)
	want("after a host's trial", "4-9: 6", nil)
	for later := range int64(100) {
		meet(10, 11, 16+later%40)
	}
	want("beside a larger and busier group", "4-9: 6", nil)
	want("with a ban", "5-9: 5", from(4, 4, Barred))
	want("with four of that group invited", "4-20: 17", from(10, 13, Invited))
	want("with three invited", "4-9: 6", from(10, 12, Invited))
	meet(10, 11, 15+128)
	want("once the club has stopped", "10-20: 11", nil)
}

func TestRepeatedAndOldResultsCountForLess(t *testing.T) {
	rate := func(wins, losses int, age int64) Standing {
		var b Book
		for i := range wins + losses {
			if i < wins {
				b.Add(Result{0, 1, 0, epoch - age*day})
			} else {
				b.Add(Result{1, 0, 0, epoch})
			}
		}
		return b.Standings(nil)[0]
	}
	if one := rate(1, 0, 0); one.Rating != 1547 || one.Matches != 1 || one.Wins != 1 || one.Settled {
		t.Errorf("one win gives %+v", one)
	}
	if many, more := rate(1000, 0, 0), rate(100_000, 0, 0); more.Rating-many.Rating > 5 {
		t.Errorf("a thousand wins over one key give %d, and a hundred thousand %d", many.Rating, more.Rating)
	}
	if faded := rate(2, 1, HalfLife); faded.Rating != Start {
		t.Errorf("two wins of a half-life ago, and a new loss, give %d", faded.Rating)
	}
}

// BenchmarkOneMoreResult gives the time to bring a board up to date.
func BenchmarkOneMoreResult(b *testing.B) {
	for _, players := range []int{5000, 50_000} {
		b.Run(fmt.Sprint(20*players), func(b *testing.B) {
			s := newSeason(1, players, 400).rounds(40)
			s.Standings(nil)
			for b.Loop() {
				s.play(s.IntN(players), s.IntN(players))
				s.Standings(nil)
			}
		})
	}
}
