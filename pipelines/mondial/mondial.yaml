# yaml-language-server: $schema=../../docs/spec.schema.json
# Countries, international organizations, and who is a member of which. The values are invented.
seed: 11
tables:
  country:
    rows: 250
    fixed: true
    columns:
      name: {faker: address.country, cardinality: 250, unique: true}
      code: {pattern: "???", unique: true}
      capital: {faker: address.cityName, cardinality: 1000}
      province: {faker: address.state, cardinality: 200, nulls: 10%}
      area:
        type: double
        min: 1
        max: 17000000
        step: 0.1
        distribution: {type: lognormal, median: 80000, sigma: 2}
      population:
        type: long
        min: 1000
        max: 1.5B
        distribution: {type: lognormal, median: 6M, sigma: 1.8}

  organization:
    rows: 20K
    columns:
      abbreviation: {pattern: "??????", unique: true}
      city: {references: country.capital, follows: country}
      country: {references: country.code, distribution: zipf, nulls: 15%}
      established: {type: date, min: 1865-01-01, max: 2020-12-31, nulls: 5%}

  is_member:
    rows: 1M
    unique: [country, organization]
    columns:
      country: {references: country.code}
      organization: {references: organization.abbreviation}
      type: {values: [member, observer, associate, "partner, in dialogue"], weights: [80, 12, 6, 2]}
