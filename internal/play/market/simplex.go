package market

// tolerance is what the simplex method takes for zero.
const tolerance = 1e-9

// A tableau has a row for each of our rankings and a column for each of theirs, and
// one more of each for the aim and the bounds.
type tableau [rankings + 1][rankings + 1]float64

// solve returns the two mixes of a zero-sum game, by the simplex method.
func solve(p *payoffs) (mixes [2][rankings]float64) {
	const edge = rankings
	least, most := p[0][0], p[0][0]
	for i := range p {
		for _, chance := range &p[i] {
			least, most = min(least, chance), max(most, chance)
		}
	}
	t := new(tableau)
	var rows, columns [rankings]int // whose ranking each stands for: theirs from edge on
	for i := range p {
		for j, chance := range &p[i] {
			t[i][j] = 1 + (chance-least)/(most-least+tolerance)
		}
		// Many rankings are worth the same. Bounds that differ a little keep it from circling.
		t[i][edge], t[edge][i] = 1+float64(10*tolerance*float64(i)), -1
		rows[i], columns[i] = i, edge+i
	}
	for {
		row, column, found := t.nextPivot()
		if !found {
			break
		}
		t.pivot(row, column)
		rows[row], columns[column] = columns[column], rows[row]
	}
	for i := range rankings {
		if columns[i] < edge {
			mixes[0][columns[i]] = max(t[edge][i], 0)
		}
		if rows[i] >= edge {
			mixes[1][rows[i]-edge] = max(t[i][edge], 0)
		}
	}
	normalize(mixes[0][:])
	normalize(mixes[1][:])
	return mixes
}

func (t *tableau) nextPivot() (row, column int, found bool) {
	const edge, steady = rankings, 1e-7 // a smaller pivot would blow rounding up
	for j := range rankings {
		if t[edge][j] < t[edge][column] {
			column = j
		}
	}
	if t[edge][column] > -tolerance {
		return 0, 0, false
	}
	var least float64
	for i := range rankings {
		if ratio := t[i][edge] / t[i][column]; t[i][column] > steady && (!found || ratio < least) {
			row, least, found = i, ratio, true
		}
	}
	return row, column, found
}

// pivot converts each product, so that no machine fuses it and takes another path.
func (t *tableau) pivot(row, column int) {
	pivot := t[row][column]
	t[row][column] = 1
	for j := range t[row] {
		t[row][j] /= pivot
	}
	for i := range t {
		if factor := t[i][column]; i != row {
			t[i][column] = 0
			for j, step := range &t[row] {
				t[i][j] -= float64(factor * step)
			}
		}
	}
}

func normalize(shares []float64) {
	var sum float64
	for _, share := range shares {
		sum += share
	}
	for i := range shares {
		shares[i] /= sum
	}
}
