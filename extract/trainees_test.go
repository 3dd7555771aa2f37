package extract

func traineesOf(people []Person) []Person { return people }
