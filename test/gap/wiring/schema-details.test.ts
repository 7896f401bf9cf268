import { describe, expect, test } from 'vitest';
import { fence, rulings, statuses } from '../rulings.ts';

const sql = (code) => fence('sql', code);
const notMet = async (design, files) => (await rulings(design, files)).filter((line) => !/: met$/.test(line));

describe('against SQL', () => {
  const design = sql(`CREATE TABLE loan (
    id INT PRIMARY KEY,
    code VARCHAR(20) NOT NULL UNIQUE,
    book_id INT REFERENCES book (id) ON DELETE SET DEFAULT,
    state TEXT DEFAULT 'open' CHECK (state IN ('open', 'late')),
    days INT DEFAULT 14
  );
  CREATE INDEX by_book ON loan (book_id, state);`);

  test('the same schema, reached in steps and under other names', async () => {
    const files = {
      'db/1.sql': `CREATE TABLE loan (id BIGSERIAL, tag TEXT, book_id INTEGER, state TEXT, days TEXT);
        CREATE UNIQUE INDEX CONCURRENTLY IF NOT EXISTS one ON public.loan USING btree (tag);`,
      'db/2.sql': `ALTER TABLE loan RENAME COLUMN tag TO code;
        ALTER TABLE loan ALTER COLUMN code SET NOT NULL, ALTER state SET DEFAULT 'open'::text,
          ALTER COLUMN days TYPE integer USING days::integer, ALTER days SET DEFAULT (14),
          ADD CONSTRAINT fk FOREIGN KEY (book_id) REFERENCES book (id),
          ADD CHECK (state = ANY (ARRAY['open'::text, 'late'::text])), ADD INDEX wide (book_id, state DESC, days);`,
    };
    expect(await notMet(design, files)).toEqual([]);
  });

  test('each departure is named', async () => {
    const files = {
      'db/1.sql': `CREATE TABLE loan (id TEXT PRIMARY KEY, code VARCHAR(20) UNIQUE, book_id INT REFERENCES shelf,
          state TEXT CHECK (state IN ('open')), days INT DEFAULT 7);
        CREATE INDEX by_book ON loan (book_id, state);`,
      'db/2.sql': 'DROP INDEX by_book; ALTER TABLE loan DROP CONSTRAINT loan_code_key;',
    };
    expect(await notMet(design, files)).toMatchInlineSnapshot(`
      [
        "loan.id: gap; its type is \`TEXT\` where the design has \`INT\`",
        "loan.code: gap; it may be null where the design has NOT NULL",
        "unique on loan (code): gap; \`loan\` has no such constraint",
        "foreign key on loan (book_id): gap; the nearest foreign key has (book_id, → shelf)",
        "loan.state: gap; it has no default where the design has \`open\`",
        "check on loan (state): gap; the nearest check has (open)",
        "loan.days: gap; its default is \`7\` where the design has \`14\`",
        "index by_book on loan (book_id, state): gap; \`loan\` has no such index",
      ]
    `);
  });
});

describe.each([
  [
    'schema.prisma',
    'model loan {\n  id Int @id\n  code String UNIQUE\n  days Int @default(14)\n  INDEX\n}',
    '@unique',
    '@@index([days])',
  ],
  [
    'schema.ts',
    `const loan = pgTable('loan', { code: text('code').notNull()UNIQUE, days: integer('days').default(14) }, (t) => [INDEX]);`,
    '.unique()',
    `index('by_days').on(t.days)`,
  ],
  [
    'models.py',
    'class Loan(models.Model):\n    code = models.CharField(UNIQUE)\n    days = models.IntegerField(default=14)\n    class Meta:\n        indexes = [INDEX]\n',
    'unique=True',
    'models.Index(fields=["days"])',
  ],
  [
    'tables.py',
    'class Loan(Base):\n    __tablename__ = "loan"\n    code: Mapped[str] = mapped_column(UNIQUE)\n    days = Column(Integer, default=14, INDEX)\n',
    'unique=True',
    'index=True',
  ],
  [
    'alembic/versions/a.py',
    `def upgrade():\n    op.create_table('loan', sa.Column('code', sa.Text(), nullable=False), sa.Column('days', sa.Integer(), server_default='14'), UNIQUE)\n    INDEX\n`,
    `sa.UniqueConstraint('code')`,
    `op.create_index(op.f('ix'), 'loan', ['days'], unique=False)`,
  ],
  [
    'db/migrate/1_a.rb',
    'create_table :loan do |t|\n  t.string :code, null: false\n  t.integer :days, default: 14\n  UNIQUE\nend\nINDEX\n',
    't.index :code, unique: true',
    'add_index :loan, :days',
  ],
  [
    'database/migrations/1_a.php',
    `<?php Schema::create('loan', function ($table) { $table->string('code')UNIQUE; $table->integer('days')->default(14); INDEX });`,
    '->unique()',
    `$table->index(['days']);`,
  ],
  [
    'migrations/1_a.js',
    `exports.up = (knex) => knex.schema.createTable('loan', (t) => { t.text('code').notNullable()UNIQUE; t.integer('days').defaultTo(14); INDEX });`,
    '.unique()',
    `t.index('days');`,
  ],
  [
    'loan.js',
    `sequelize.define('loan', { code: { type: DataTypes.TEXT, allowNull: false, UNIQUE }, days: { type: DataTypes.INTEGER, defaultValue: 14 } }, { indexes: [INDEX] });`,
    'unique: true',
    `{ fields: ['days'] }`,
  ],
  [
    'Loan.java',
    '@Entity @Table(name = "loan", indexes = {INDEX}) class Loan { @Column(UNIQUE nullable = false) String code; @ColumnDefault("14") Integer days; }',
    'unique = true,',
    '@Index(name = "by_days", columnList = "days")',
  ],
  [
    'loan.go',
    'package a\ntype Loan struct {\n  Code string `gorm:"not null;UNIQUE"`\n  Days int `gorm:"default:14;INDEX"`\n}',
    'uniqueIndex',
    'index',
  ],
])('against %s', (path, code, unique, index) => {
  const design = sql(
    'CREATE TABLE loan (code TEXT NOT NULL UNIQUE, days INT DEFAULT 14);\nCREATE INDEX ON loan (days);',
  );

  test('all is there', async () => {
    expect(await notMet(design, { [path]: code.replace('UNIQUE', unique).replace('INDEX', index) })).toEqual([]);
  });

  test('the indexes are missing, and the default is another', async () => {
    const found = await statuses(design, { [path]: code.replace(/UNIQUE|INDEX/g, '').replace('14', '7') });
    expect(found.filter((line) => !line.endsWith('met'))).toEqual([
      'loan.days: gap',
      'unique on loan (code): gap',
      'index on loan (days): gap',
    ]);
  });
});

test('what an ORM does not tell is no gap', async () => {
  const design = sql('CREATE TABLE loan (days INT NOT NULL CHECK (days > 0));');
  expect(await notMet(design, { 'Loan.java': '@Entity class Loan { Period days; }' })).toEqual([
    'loan.days: met; not checked: its type, NOT NULL',
    'check on loan (days): unverified; its ORM may declare it in a way that pdca does not read',
  ]);
});

test.each([
  [
    'shop_book_genres (book_id, genre_id)',
    {
      'shop/models.py':
        'from django.db import models\nclass Book(models.Model):\n    genres = models.ManyToManyField("Genre")\n',
    },
  ],
  [
    'shelved (book_id, genre_id)',
    { 'a.go': 'package a\ntype Book struct {\n  Genres []*Genre `gorm:"many2many:shelved"`\n}' },
  ],
  ['book_genres (book_id, genres_id)', { 'Book.java': '@Entity class Book { @ManyToMany Set<Genre> genres; }' }],
  [
    'notes (isbn, body)',
    {
      'Book.java':
        '@Entity class Book { @ElementCollection @CollectionTable(name = "notes", joinColumns = @JoinColumn(name = "isbn")) @Column(name = "body") List<String> all; }',
    },
  ],
  [
    'book_genres_genre (bookId, genreId)',
    { 'book.ts': '@Entity() class Book { @ManyToMany(() => Genre) @JoinTable() genres: Genre[]; }' },
  ],
  ['books_genres (book_id, genre_id)', { 'db/migrate/1_a.rb': 'create_join_table :genres, :books' }],
  ['people (bio, motto)', { 'db/migrate/1_a.rb': 'create_table :people do |t|\n  t.text :bio, :motto\nend' }],
  [
    'books (title, shelf_id)',
    { 'book.js': `sequelize.define('Book', { title: DataTypes.TEXT });`, 'index.js': 'db.Shelf.hasMany(db.Book);' },
  ],
  ['shelved (book_id, genre_id)', { 'index.js': `Book.belongsToMany(Genre, { through: 'shelved' });` }],
  [
    'Books (ShelfId)',
    {
      'Db.cs': 'class Db { public DbSet<Book> Books => Set<Book>(); public DbSet<Shelf> Shelves { get; set; } }',
      'Book.cs': 'class Book { public Shelf? Shelf { get; set; } }',
    },
  ],
  [
    'books (title, createdAt)',
    { 'book.js': `const shape = new Schema({ title: String }, { timestamps: true }); mongoose.model('Book', shape);` },
  ],
  ['books (title)', { 'book.ts': '@Schema() class Book { @Prop() title: string; }' }],
  ['books (_id, createdAt)', { 'book.ts': '@Schema({ timestamps: true }) class Book { @Prop() title: string; }' }],
  ['book (title)', { 'a.py': 'class Book(db.Model):\n    title: orm.Mapped[str]\n' }],
  [
    'book (title)',
    {
      'db/changelog.xml':
        '<databaseChangeLog><changeSet id="1"><createTable tableName="book"><column name="name"/></createTable><renameColumn tableName="book" oldColumnName="name" newColumnName="title"/><rollback><dropTable tableName="book"/></rollback></changeSet></databaseChangeLog>',
    },
  ],
  [
    'book (title)',
    {
      'db/changelog.yml':
        'databaseChangeLog:\n- changeSet:\n    changes:\n    - createTable: { tableName: book, columns: [column: { name: title }] }\n    rollback:\n    - dropTable: { tableName: book }',
    },
  ],
])('%s is declared, and no more', async (table, files) => {
  const found = await statuses(sql(`CREATE TABLE ${table.replace(')', ', absent)')};`), files);
  expect(found.filter((line) => !line.endsWith('met'))).toEqual([`${table.split(' ')[0]}.absent: gap`]);
});

const mongoose = (options) => ({
  'book.js': `const shape = new Schema({ title: String }, ${options}); mongoose.model('Book', shape);`,
});
const sequelize = (options) => ({ 'book.js': `db.define('book', { title: DataTypes.STRING }, ${options});` });

test.each([
  ['title', 'createdAt', mongoose('{ timestamps: false }')],
  ['title', '_id', mongoose('{ _id: false }')],
  ['createdAt', 'updatedAt', mongoose('{ timestamps: { updatedAt: false } }')],
  ['added', 'createdAt', mongoose("{ timestamps: { createdAt: 'added' } }")],
  ['title', 'createdAt', { 'book.ts': '@Schema({ timestamps: false }) class Book { @Prop() title: string; }' }],
  ['createdAt', 'deletedAt', sequelize('{ paranoid: false }')],
  ['added', 'updatedAt', sequelize("{ createdAt: 'added', updatedAt: false }")],
  [
    'owner_id',
    'owner_type',
    { 'db/migrate/1_books.rb': 'create_table :books do |t|\n  t.references :owner, polymorphic: false\nend\n' },
  ],
])('options leave %s, and no %s', async (present, absent, files) => {
  const found = await statuses(sql(`CREATE TABLE books (${present}, ${absent});`), files);
  expect(found.filter((line) => !line.endsWith('met'))).toEqual([`books.${absent}: gap`]);
});

test("an index on a design's entity", async () => {
  const entity = (indexes) => `@Entity @Table(name = "loan", indexes = {${indexes}}) class Loan { int days; }`;
  const design = fence('java', entity('@Index(name = "by_days", columnList = "days")'));
  expect(await notMet(design, { 'Loan.java': entity('') })).toEqual([
    'index by_days on loan (days): gap; `loan` has no such index',
  ]);
});

test.each([
  ['rb', 'create_table :loan do |t|\n  t.integer :days, index: true\nend', 'remove_index :loan, :days'],
  [
    'php',
    `<?php Schema::create('loan', function ($table) { $table->integer('days')->index(); });`,
    `<?php Schema::table('loan', function ($table) { $table->dropIndex(['days']); });`,
  ],
  [
    'py',
    `op.create_table('loan', sa.Column('days'))\nop.create_index(op.f('ix'), 'loan', ['days'])`,
    `op.drop_index(op.f('ix'), table_name='loan')`,
  ],
])('a later migration in %s drops the index', async (ending, first, second) => {
  const design = sql('CREATE INDEX ON loan (days);');
  const files = { [`migrations/1_a.${ending}`]: first };
  expect(await statuses(design, files)).toEqual(['index on loan (days): met']);
  expect(await statuses(design, { ...files, [`migrations/2_b.${ending}`]: second })).toEqual([
    'index on loan (days): gap',
  ]);
});

test.each([
  ['False', false],
  ['None', true],
])('against NOT NULL, nullable=%s is a gap: %s', async (value, isGap) => {
  const model = `class Book(Base):\n    __tablename__ = "book"\n    title = Column(String, nullable=${value})\n`;
  const found = await notMet(sql('CREATE TABLE book (title TEXT NOT NULL);'), { 'models.py': model });
  expect(found.some((line) => line.includes('gap'))).toBe(isGap);
});
