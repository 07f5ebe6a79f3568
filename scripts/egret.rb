# Prints Egret's row keys in words, in the HBase shell of any cluster: load 'scripts/egret.rb'
#
#   egret_scan 'EGRET.WEB_PKT', 5       the first five events
#   egret_blocks 'EGRET.WEB_PKT', 5     the first five stored rows: manifests, headers, payloads
#   egret_key 'EGRET.WEB_PKT', "\x80.." one event's row key

module Egret
  # The row keys of one table, whose name ends with its layout. docs/storage.md gives the bytes.
  class Keys
    LONG = 8
    BLOCK_ID = 16

    def initialize(table)
      @layout = table[/_(TK|KT|PKT)\z/, 1]
      raise ArgumentError, "#{table} is no layout's table, such as EGRET.WEB_PKT" unless @layout
    end

    def event(row)
      span, rest = split(row)
      case @layout
      when 'TK' then "#{span_text(span)} key=#{text(rest[3 * LONG..-1])} #{origin(rest)}"
      when 'KT' then "#{span_text(span)} #{origin(rest)}"
      else
        key, _, after = rest.partition("\0".b)
        "#{span_text(span)} key=#{text(key)} #{origin(after)}"
      end
    end

    def stored(row)
      span, rest = split(row)
      return "manifest #{span_text(span)}" if rest.empty?

      block = rest[-BLOCK_ID..-1].unpack('H*').first
      return "payload #{span_text(span)} block=#{block}" if rest.start_with?('p')

      last_event = span + rest[1 + LONG...-BLOCK_ID - 1]
      "header run=#{long(rest, 1)} block=#{block} ending at #{event(last_event)}"
    end

    private

    def split(row)
      length = @layout == 'KT' ? row.index("\0".b, 1) + 1 : 1 + LONG
      [row[0, length], row[length..-1]]
    end

    def span_text(span)
      salt = "salt=#{span.getbyte(0) ^ 0x80}"
      @layout == 'KT' ? "#{salt} key=#{text(span[1...-1])}" : "#{salt} partition=#{time(span, 1)}"
    end

    def origin(bytes)
      "time=#{time(bytes, 0)} stream=#{long(bytes, LONG)} seq=#{long(bytes, 2 * LONG)}"
    end

    def long(bytes, at)
      bytes[at, LONG].unpack('Q>').first - (1 << 63)
    end

    def time(bytes, at)
      seconds, micros = long(bytes, at).divmod(1_000_000)
      java.time.Instant.ofEpochSecond(seconds, micros * 1000).toString
    end

    def text(bytes)
      Egret.printable(bytes.gsub(/\x01(.)/mn) { (Regexp.last_match(1).ord - 1).chr })
    end
  end

  # A log's text must not steer the terminal.
  def self.printable(bytes)
    bytes.dup.force_encoding('UTF-8').scrub.gsub(/[[:cntrl:]]/) { |c| format('\\u%04x', c.ord) }
  end

  def self.each_row(table, scan)
    opened = connection.getTable(org.apache.hadoop.hbase.TableName.valueOf(table))
    scanner = opened.getScanner(scan)
    scanner.each { |row| yield String.from_java_bytes(row.getRow), row.rawCells }
    nil
  ensure
    scanner&.close
    opened&.close
  end

  def self.column(cell)
    util = org.apache.hadoop.hbase.CellUtil
    [util.cloneFamily(cell), util.cloneQualifier(cell)].map { |name| printable(String.from_java_bytes(name)) }.join(':')
  end

  def self.connection
    @connection ||= org.apache.hadoop.hbase.client.ConnectionFactory.createConnection
  end
end

def egret_key(table, row)
  puts Egret::Keys.new(table).event(row.b)
end

def egret_scan(table, limit = 10)
  keys = Egret::Keys.new(table)
  Egret.each_row(table, org.apache.hadoop.hbase.client.Scan.new.setLimit(limit)) do |row, cells|
    puts keys.event(row)
    cells.each do |cell|
      value = String.from_java_bytes(org.apache.hadoop.hbase.CellUtil.cloneValue(cell))
      puts "  #{Egret.column(cell)} = #{Egret.printable(value)}" unless Egret.column(cell) == 'f:_0'
    end
  end
end

def egret_blocks(table, limit = 10)
  keys = Egret::Keys.new(table)
  scan = org.apache.hadoop.hbase.client.Scan.new.setLimit(limit).setAttribute('egret.stored', '1'.to_java_bytes)
  Egret.each_row(table, scan) do |row, cells|
    puts keys.stored(row)
    cells.each { |cell| puts "  #{Egret.column(cell)}: #{cell.getValueLength} bytes" }
  end
end
